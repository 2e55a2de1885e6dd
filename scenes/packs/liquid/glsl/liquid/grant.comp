// Gives numbers to the most wanted bricks, and makes their ancestors. If room is short, the thinnest spray goes without and
// flies free. Which bricks exist never depends on the order of the atomics, although their numbers do.

#define TABLE_ACCESS
#define CENSUS_ACCESS
#define CLAIMS

#include "liquid/lodgers.glsl"
#include "liquid/table.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) writeonly buffer Keys { uint keys[]; };
// Where each fine brick's particles begin in the roll, and how many they are.
layout(set = 1, binding = 2) writeonly buffer Spans { uvec2 spans[]; };

// Fewer than 2^this particles cannot fill half a cell.
const int LEAST_CLASS = 2;

bool has_room(int own_class) {
    uint needed = 1u;
    for (int rank = own_class; rank < 32; rank++) needed += census.wanted[rank];
    return own_class >= LEAST_CLASS && needed <= levels[0].w;
}

void name(uint slot, ivec3 brick, uint number) {
    table[slot].brick = number;
    keys[number] = key_of(brick);
}

void main() {
    uint slot = item_index(64u);
    if (slot == 0u) {
        keys[0] = 0u;
        spans[0] = uvec2(0u);
    }
    if (slot >> levels[0].y != 0u || table[slot].key == 0u) return;
    if (!has_room(findMSB(int(table[slot].brick)))) {
        table[slot].brick = 0u;
        return;
    }
    ivec3 brick = brick_with(table[slot].key);
    uint fine = 1u + atomicAdd(census.bricks[0], 1u), count = lodgers[slot].count;
    name(slot, brick, fine);
    spans[fine] = uvec2(atomicAdd(census.enrolled, count), count);
    for (uint level = 1u; level < level_count; level++) {
        brick >>= 1;
        bool is_new;
        slot = claim_slot(brick, level, is_new);
        if (!is_new) return;
        uint number = atomicAdd(census.bricks[level], 1u);
        if (number < levels[level].w) name(slot, brick, levels[level].z + number);
    }
}
