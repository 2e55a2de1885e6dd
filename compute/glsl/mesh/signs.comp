// Finds which nodes of the lattice are in the liquid.

#define SIGN_ACCESS

#include "mesh/lattice.glsl"
#include "orbs/kernel.glsl"

layout(local_size_x = 64) in;

void main() {
    uint block = block_number(), wet = 0u;
    if (block >= block_count) return;
    for (int x = 0; x < 8; x++) wet |= uint(is_inside(position_of(block, own_row() + ivec3(x, 0, 0)))) << uint(x);
    signs[row_index(block, own_row())] = wet;
}
