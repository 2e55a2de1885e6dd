// Writes each brick's colours, five nodes a side, into an atlas of their own. They stay multiplied by their weight.

#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 125) in;

layout(set = 2, binding = 0) readonly buffer Dyes { uvec4 dyes[]; };
layout(set = 2, binding = 1, rgba16f) writeonly uniform image3D tints;

void main() {
    uint number = workgroup_number();
    if (!is_brick(number)) return;
    ivec3 node = place_in_tile(int(gl_LocalInvocationIndex), 5), place = node & 3;
    uint holder = brick_holding(number, 2 * node);
    vec4 dye = vec4(0.0);
    if (holder != NONE) dye = vec4(dyes[64u * holder + uint(place.x + 4 * place.y + 16 * place.z)]) / UNIT_MASS;
    imageStore(tints, 5 * shelf_of(number) + node, dye / max(dye.a / 1000.0, 1.0));
}
