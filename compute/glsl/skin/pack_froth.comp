// Writes each brick's foam into an atlas laid out as the field's is: that at each node, and that within a few of it.

#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 81) in;

layout(set = 2, binding = 0) readonly buffer Amounts { uint amounts[]; };
layout(set = 2, binding = 1, rgba16f) writeonly uniform image3D froth;

float amount_at(uint number, ivec3 node) {
    uint index = node_index(number, node);
    return index == NONE ? 0.0 : min(float(amounts[index]) / UNIT_MASS, 100.0);
}

void main() {
    uint number = workgroup_number();
    if (!is_brick(number)) return;
    for (int layer = 0; layer < 9; layer++) {
        ivec3 node = place_in_tile(81 * layer + int(gl_LocalInvocationIndex), 9);
        vec2 amount = vec2(0.4 * amount_at(number, node), 0.0);
        for (int side = 0; side < 6; side++) {
            ivec3 way = (2 * (side & 1) - 1) * ivec3(equal(ivec3(side >> 1), ivec3(0, 1, 2)));
            amount += vec2(0.1 * amount_at(number, node + way), (amount_at(number, node + 2 * way) + amount_at(number, node + 4 * way)) / 12.0);
        }
        imageStore(froth, 9 * shelf_of(number) + node, vec4(amount, 0.0, 0.0));
    }
}
