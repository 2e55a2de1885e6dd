// Sorts the bricks by how much they are wanted.

#define CENSUS_ACCESS

#include "liquid/table.glsl"

layout(local_size_x = 64) in;

void main() {
    uint slot = item_index(64u);
    if (slot >> levels[0].y == 0u && table[slot].key != 0u) atomicAdd(census.wanted[findMSB(int(table[slot].brick))], 1u);
}
