// Reading the built grid.

#ifndef ORBS_LOOKUP
#define ORBS_LOOKUP

#include "orbs/grid.glsl"

// Copies of the spheres, so that a cell's run is read in order.
layout(set = 1, binding = 7) readonly buffer Entries { vec4 entries[]; };
#ifdef NUMBERED
layout(set = 1, binding = 8) readonly buffer Numbers { uint numbers[]; };
uint orb_of(uint entry) { return numbers[entry]; }
#else
uint orb_of(uint entry) { return 0u; }
#endif

// A bit for each level in use.
uint levels_in_use() {
#ifdef ONE_LEVEL
    return 1u;
#else
    return summary.levels;
#endif
}

// The start and end in `entries` of a cell's run. It may also hold strangers, which only `level_of` tells apart.
uvec2 run_of(int level, ivec3 cell) {
    Slot slot = slots[slot_of(level, cell)];
    return uvec2(slot.end - slot.count, slot.end);
}

bool is_occupied(int level, int tier, ivec3 cell) {
    uint bit = block_bit(level, tier, cell >> (2 * tier));
    return (blocks[bit >> 5u] & (1u << (bit & 31u))) != 0u;
}

// How many tiers of blocks round a cell are empty.
int empty_tiers(int level, ivec3 cell) {
    int tiers = 0;
    while (tiers < block_tiers && !is_occupied(level, tiers + 1, cell)) tiers++;
    return tiers;
}

vec3 grid_least() {
    return cell_size * vec3(BOUNDS_BIAS - ivec3(summary.bounds[3], summary.bounds[4], summary.bounds[5]));
}

vec3 grid_most() {
    return cell_size * vec3(ivec3(summary.bounds[0], summary.bounds[1], summary.bounds[2]) - BOUNDS_BIAS + 1);
}

#endif
