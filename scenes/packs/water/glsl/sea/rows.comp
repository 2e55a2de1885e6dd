// Transforms one row of one layer, which gives its texels.

#include "sea/fft.glsl"

layout(binding = 0) readonly buffer Halfway { vec4 halfway[]; };
layout(binding = 1, rgba16f) writeonly uniform image2DArray maps;

void main() {
    int layer = int(gl_WorkGroupID.z), row = int(gl_WorkGroupID.y), own = int(gl_LocalInvocationID.x);
    mat4 items;
    for (int item = 0; item < 4; item++) {
        int cycles = cycles_of(own + item * QUARTER);
        items[item] = abs(cycles) > reach_of(layer) ? vec4(0.0) : halfway[halfway_index(layer, row, cycles)];
    }
    items = transformed(items);
    for (int item = 0; item < 4; item++) {
        vec4 texel = items[item];
        if (layer < CASCADES) texel.w = length_squared(texel.xy);
        // naga cannot write to an array in a shader that has no `ivec2`.
        ivec2 place = ivec2(own + item * QUARTER, row);
        imageStore(maps, ivec3(place, layer), texel);
    }
}
