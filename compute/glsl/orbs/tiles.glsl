// Lists of the nearest orbs in each tile of the picture, which its pixels share in place of each walking the grid.
//
// A list holds every orb that begins within a window behind the tile's first. The grid takes over where it ends, or at
// its front if there were too many. So the lists decide the cost, and never the surface.

#ifndef ORBS_TILES
#define ORBS_TILES

#include "orbs/primary.glsl"

// The listing passes define this as nothing.
#ifndef TILE_ACCESS
#define TILE_ACCESS readonly
#endif

const int TILE_SIDE = 8;
// In pixels, from a tile's centre to that of its corner pixel, and a little more.
const float TILE_RADIUS = 5.0;
// This bit of a count says that more orbs lie behind the window.
const uint HAS_MORE = 1u << 31u;

struct Tile {
    uint front;   // the least depth of any orb's reach, as a `nearness`
    uint count;
};

layout(set = 2, binding = 12) TILE_ACCESS buffer Tiles {
    uint unlisted_from;     // the same, of the orbs that cover too many tiles to list
    uint padding;
    Tile tiles[];
} tiling;

#ifdef SORTED
// A large group in the order of `orbs/homes.glsl`, where neighbours mostly splat the same tiles.
layout(set = 1, binding = 12) readonly buffer Sorted { vec4 sorted[]; };
uint splatted_count() { return summary.sorted_count; }
vec4 splatted(uint orb) { return sorted[orb]; }
#else
uint splatted_count() { return orb_count; }
vec4 splatted(uint orb) { return spheres[orb]; }
#endif

// Depths as numbers whose greatest is the nearest, and for which zeroed memory is nothing.
uint nearness(float depth) { return ~floatBitsToUint(max(depth, view.near)); }
float depth_for(uint nearness) { return nearness == 0u ? NOTHING : uintBitsToFloat(~nearness); }

ivec2 tile_counts() { return (ivec2(view.size) + TILE_SIDE - 1) / TILE_SIDE; }
uint index_of(ivec2 tile) { return uint(tile.y * tile_counts().x + tile.x); }

float tile_radius_at(float depth) { return TILE_RADIUS * pixel_size_at(depth); }

// The window is as deep as should fill this much of a list.
const float USUAL_FILL = 0.66;

float window_end(float front) {
    return front + USUAL_FILL * float(TILE_ROOM) / max(crowding * PI * square(typical_radius + blend + tile_radius_at(front)), 1e-20);
}

// How far an orb acts, with room for rounding.
float reach_of(vec4 sphere) { return sphere.w + blend + tolerance_at(abs(sphere.xyz) + abs(group_origin)); }

// A depth before which no ray of a tile is within an orb's reach, or NOTHING if none ever is.
float front_in(ivec2 tile, vec4 sphere) {
    float depth = depth_of(sphere.xyz + group_origin), reach = reach_of(sphere);
    float widened = reach + tile_radius_at(depth + reach);
    Sight sight = sight_through(float(TILE_SIDE) * (vec2(tile) + 0.5) / view.size);
    Approach orb = approach(sight.ray, sphere);
    return meets(orb, widened) ? max(depth_along(sight, chord(orb, widened).x), depth - reach) : NOTHING;
}

#endif
