// Where a ray is among the grid's cells.
//
// This is a grid traversal (Amanatides and Woo 1987) that finds each cell afresh from the distance along the ray, and
// so can leap a whole empty block in one step. Cells of level n are 2^n cells of level 0 wide, and a block of tier m is
// 4^m cells wide. So a shift by n + 2m takes a cell of level 0 to its block.

#ifndef ORBS_CELLS
#define ORBS_CELLS

#include "orbs/lookup.glsl"
#include "orbs/ray.glsl"

// About three times the rounding error of a float, as a share of its value.
const float ROUNDING = 4e-7;
// How many levels a block of the first tier spans.
const int LEVELS_PER_TIER = 2;

vec3 inverse_of(vec3 direction) { return 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20))); }

// The cell of level 0 that a ray is in, or is about to enter. `heading` is the sign of its direction.
ivec3 cell_ahead(Ray ray, float t, vec3 heading) {
    vec3 point = point_on(ray, t) * inverse_cell_size;
    float doubt = max(0.5 * LISTING_MARGIN, ROUNDING * (max_component(abs(point)) + t * inverse_cell_size));
    return ivec3(floor(point + doubt * heading));
}

// The distance at which a ray leaves the aligned cube of 2^shift cells that holds `cell`.
float far_wall(Ray ray, vec3 inverse_direction, vec3 heading, ivec3 cell, int shift) {
    vec3 walls = cell_size * vec3(((cell >> shift) + ivec3(max(heading, 0.0))) << shift);
    return min_component((walls - ray.origin) * inverse_direction);
}

// How far from `t` on a ray is in blocks that hold no orb.
float empty_until(Ray ray, vec3 inverse_direction, float t) {
    vec3 heading = sign(inverse_direction);
    ivec3 cell = cell_ahead(ray, t, heading);
    int shift = 30;
    for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(int(levels)), tiers = empty_tiers(level, cell >> level);
        if (tiers == 0) return t;
        shift = min(shift, level + LEVELS_PER_TIER * tiers);
    }
    return far_wall(ray, inverse_direction, heading, cell, shift);
}

#endif
