// The addressing of the hashed grid, which the passes that build it share with those that walk it.
//
// Level n has cells 2^n times as wide as level 0. An orb lives in the lowest level whose cells are as wide as its
// ball of influence, so it touches at most eight. A cell leads to a slot, and a slot to a run of orbs. Cells
// may share a slot, which costs only time. Above the cells, one bit marks each occupied block of 4, 16, 64... cells
// a side, so that rays can cross empty space.

#ifndef ORBS_GRID
#define ORBS_GRID

#include "orbs/group.glsl"

// Builders define this as nothing.
#ifndef GRID_ACCESS
#define GRID_ACCESS readonly
#endif

// Orbs are listed this far beyond their reach, in cells, so that a walker may be a little unsure which cell it is in.
const float LISTING_MARGIN = 1.0 / 512.0;
// Added to cell coordinates in the bounds, so that zeroed memory is an empty box.
const int BOUNDS_BIAS = 1 << 30;

layout(set = 1, binding = 3) uniform Grid {
    uvec3 slot_strides;      // chosen so that no two cells of one orb share a slot
    uint slot_mask;
    float cell_size;
    float inverse_cell_size;
    float listed_beyond;     // how far beyond its radius an orb is listed
    int block_tiers;
    uint block_shift;        // 32 minus the width of a block's bit number
#ifdef VOLUME
    // Of `orbs/volume.glsl`.
    vec3 volume_corner;
    float voxel;
    vec3 volume_extent;
    float volume_error;      // about how far filtering moves the surface
    bool is_volume_whole;    // no orb lies outside it
#endif
#ifdef HAZE
    // Of `orbs/haze.glsl`.
    vec3 haze_corner;
    float haze_voxel;
    uvec3 haze_size;
#endif
};

struct Slot {
    uint count;
    uint end;
};

int level_of(vec4 sphere) {
#ifdef ONE_LEVEL
    return 0;
#else
    // The exponent of a float is an exact logarithm.
    float cells_across = (sphere.w + listed_beyond) * (2.0 * inverse_cell_size / (1.0 - 4.0 * LISTING_MARGIN));
    return clamp(int((floatBitsToUint(max(cells_across, 0.5)) - 1u) >> 23u) - 126, 0, 30);
#endif
}

uint slot_of(int level, ivec3 cell) {
    uvec3 spread = uvec3(cell) * slot_strides;
    return (spread.x + spread.y + spread.z + uint(level) * 0x9e3779b1u) & slot_mask;
}

uint block_bit(int level, int tier, ivec3 block) {
    uvec3 spread = uvec3(block) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    return (spread.x + spread.y + spread.z + uint(16 * level + tier) * 0x9e3779b1u) >> block_shift;
}

// The cells of one level that a ball touches: at most two along each axis.
struct Footprint {
    int level;
    ivec3 least;
    ivec3 most;
    vec3 to_boundary;   // from the centre to the plane between the two cells, in cells
    float reach;        // in cells
};

Footprint footprint(vec4 sphere, int level) {
    float scale = inverse_cell_size / float(1 << level);
    // Counting and scattering must agree to the last bit.
    precise vec3 center = sphere.xyz * scale;
    precise float reach = (sphere.w + listed_beyond) * scale + LISTING_MARGIN;
    precise vec3 least = floor(center - reach), most = min(floor(center + reach), least + 1.0);
    return Footprint(level, ivec3(least), ivec3(most), most - center, reach);
}

ivec3 side_of(int corner) { return ivec3(corner, corner >> 1, corner >> 2) & 1; }

// Whether the ball touches cell `corner` of the eight, and if so which cell that is.
bool touches(Footprint ball, int corner, out ivec3 cell) {
    ivec3 side = side_of(corner);
    cell = ball.most - side;
    precise vec3 gap = max(ball.to_boundary * vec3(1 - 2 * side), 0.0);
    precise float spare = ball.reach * ball.reach - (gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
    return all(greaterThanEqual(cell, ball.least)) && spare > 0.0;
}

bool is_listed(vec4 sphere) { return sphere.w + blend > 0.0; }

layout(set = 1, binding = 4) GRID_ACCESS buffer Slots { Slot slots[]; };
layout(set = 1, binding = 5) GRID_ACCESS buffer Blocks { uint blocks[]; };
layout(set = 1, binding = 6) GRID_ACCESS buffer Summary {
    uint bounds[6];     // the greatest cell of level 0 and the negated least, each plus BOUNDS_BIAS
    uint levels;        // a bit for each level in use
    uint entry_count;
    uint sorted_count;  // of orbs, in `orbs/homes.glsl`
} summary;

#endif
