// Adds the folds of this moment to a memory.

#ifndef SEA_FOLDING
#define SEA_FOLDING

#include "sea/memory.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform Folding {
    vec2 breaking;   // the fold at a strength of 0, and from there to 1
    float since;     // the memory's last step, in seconds
    int memory_side;
};
layout(binding = 1) uniform sampler linear_repeat;
layout(binding = 2) uniform texture2DArray folds;

int own_index() { return int(gl_GlobalInvocationID.y) * memory_side + int(gl_GlobalInvocationID.x); }

vec2 strengths_now(uint stored) {
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(memory_side);
    float first = textureLod(sampler2DArray(folds, linear_repeat), vec3(uv, 0.0), 0.0).x;
    float second = textureLod(sampler2DArray(folds, linear_repeat), vec3(times(uv, TWIST), 0.0), 0.0).y;
    return max(recalled(stored, since), min((dot(vec2(first, second), FOLDING) - breaking.x) / breaking.y, 1.0));
}

#endif
