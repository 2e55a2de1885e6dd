// The hash table that finds a brick by its place, so that the grid needs no bounds.
//
// A brick is 4 cells a side. Each level of the multigrid has cells twice as wide as the last, and its own part of the
// table and of the bricks' numbers. Brick 0 is empty air, and stands in for every brick that does not exist.

#ifndef LIQUID_TABLE
#define LIQUID_TABLE

#include "liquid/step.glsl"

#ifndef TABLE_ACCESS
#define TABLE_ACCESS readonly
#endif
#ifndef CENSUS_ACCESS
#define CENSUS_ACCESS readonly
#endif

const uint NONE = 0xffffffffu;
const uint MAX_LEVELS = 8u;
const uint MAX_PROBES = 64u;

layout(binding = 2) uniform Levels {
    uvec4 levels[MAX_LEVELS];   // the first slot, the bits of a slot's number, the first brick, and the room for bricks
    uint level_count;
};

struct Slot {
    uint key;     // 0 if it is free
    uint brick;   // until bricks are granted, how many particles want it
};
layout(binding = 3) TABLE_ACCESS buffer Table { Slot table[]; };

layout(binding = 4) CENSUS_ACCESS buffer Census {
    uint bricks[MAX_LEVELS];
    uint wanted[32];   // how many bricks are wanted by 2^n particles or more, and by fewer than twice that
    uint enrolled;     // how many particles the roll lists
} census;

uint key_of(ivec3 brick) {
    uvec3 place = uvec3(brick + ivec3(1024, 512, 1024));
    return place.x | place.y << 11u | place.z << 21u;
}

ivec3 brick_with(uint key) { return ivec3(key & 2047u, key >> 11u & 1023u, key >> 21u) - ivec3(1024, 512, 1024); }

uint slot_for(uint key, uint level, uint probe) {
    uint bits = levels[level].y, mixed = 0x9e3779b1u * (key ^ key >> 15u);
    return levels[level].x + (((mixed >> (32u - bits)) + probe) & ((1u << bits) - 1u));
}

uint find_brick(ivec3 brick, uint level) {
    uint key = key_of(brick);
    for (uint probe = 0u; probe < MAX_PROBES; probe++) {
        Slot slot = table[slot_for(key, level, probe)];
        if (slot.key == key || slot.key == 0u) return slot.brick;
    }
    return 0u;
}

#ifdef CLAIMS
// A brick's slot, or NONE if the table is full.
uint claim_slot(ivec3 brick, uint level, out bool is_new) {
    uint key = key_of(brick);
    is_new = false;
    for (uint probe = 0u; probe < MAX_PROBES; probe++) {
        uint slot = slot_for(key, level, probe), found = table[slot].key;
        if (found == 0u) found = atomicCompSwap(table[slot].key, 0u, key);
        is_new = found == 0u;
        if (is_new || found == key) return slot;
    }
    return NONE;
}
#endif

#endif
