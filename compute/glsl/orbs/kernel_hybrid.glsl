// The default kernel. It cuts a ray into spans that each lie in one cell of every level of `orbs/grid.glsl`, and
// `orbs/span.glsl` solves each span with the few orbs that reach it.
//
// The walk is a grid traversal (Amanatides and Woo 1987) that finds each cell afresh from the distance along the ray,
// and so can leap a whole empty block in one step. Cells of level n are 2^n cells of level 0 wide, and a block of
// tier m is 4^m cells wide. So a shift by n + 2m takes a cell of level 0 to its block.

#include "orbs/lookup.glsl"
#include "orbs/span.glsl"
#include "orbs/spot.glsl"

const int MAX_SPANS = 8192;
// In the liquid every step reads all of a span's orbs, so spans there are at most this many typical balls wide.
const float LONGEST_INNER_SPAN = 0.8;
const float LONGEST_SAMPLED_SPAN = 1.25;
// About three times the rounding error of a float, as a share of its value.
const float ROUNDING = 4e-7;
// The least factor by which a span takes a ray on, so that rounding cannot hold it at a wall.
const float LEAST_PROGRESS = 1.0000003;
// How many levels a block of the first tier spans.
const int LEVELS_PER_TIER = 2;

// The cell of level 0 that a ray is in, or is about to enter. `heading` is the sign of its direction.
ivec3 cell_ahead(Ray ray, float t, vec3 heading) {
    vec3 point = point_on(ray, t) * inverse_cell_size;
    float doubt = max(0.5 * LISTING_MARGIN, ROUNDING * (max_component(abs(point)) + t * inverse_cell_size));
    return ivec3(floor(point + doubt * heading));
}

// A bit for each level from `level` up, and for each above it.
uint levels_from(int level) { return ~0u << level; }
uint levels_above(int level) { return ~1u << level; }

// The levels that a ray knows to hold nothing for it, so that it reads a coarse cell once, not once for each fine cell.
struct KnownClear {
    ivec3 cell;     // of level 0, where this was learnt
    uint missed;    // a bit for each level where the ray misses all orbs of its cell
    uint vacant;    // and for each where its block of the first tier is empty
};

// What still holds in another cell. The highest bit in which two cells differ is the coarsest level that parts them.
KnownClear moved_to(KnownClear known, ivec3 cell) {
    ivec3 differing = cell ^ known.cell;
    int coarsest_left = findMSB(((differing.x | differing.y | differing.z) & 0x7fffffff) | 1);
    uint same_cell = levels_above(coarsest_left), same_block = levels_above(max(coarsest_left - LEVELS_PER_TIER, 0));
    return KnownClear(cell, known.missed & same_cell, known.vacant & same_block);
}

// The distance at which a ray leaves the aligned cube of 2^shift cells that holds `cell`.
float far_wall(Ray ray, vec3 inverse_direction, vec3 heading, ivec3 cell, int shift) {
    vec3 walls = cell_size * vec3(((cell >> shift) + ivec3(max(heading, 0.0))) << shift);
    return min_component((walls - ray.origin) * inverse_direction);
}

// Gathers the orbs from `from` to the next cell wall, or to the far wall of the empty blocks there.
Span next_span(Ray ray, vec3 inverse_direction, float from, float limit, inout KnownClear known) {
    vec3 heading = sign(inverse_direction);
    Span span = Span(cell_ahead(ray, from, heading), from, limit);
    known = moved_to(known, span.cell);

    forget_near();
    // From the finest level to the coarsest: each round clears the lowest bit.
    for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(int(levels));
        ivec3 cell = span.cell >> level;
        uvec2 run = run_of(level, cell);
        int tiers = empty_tiers(level, cell), shift = min(level + LEVELS_PER_TIER * tiers, 30);
        float wall = far_wall(ray, inverse_direction, heading, span.cell, shift);
        span.to = min(span.to, wall);
        if (tiers > 0) known.vacant |= 1u << level;
        else if (!gather(ray, from, min(wall, limit), level, run) && wall <= limit) known.missed |= 1u << level;
#ifndef ONE_LEVEL
        // The span now ends within any cell or block at least this large, so those known to be clear are skipped.
        uint skipped = (known.missed & levels_from(shift)) | (known.vacant & levels_from(max(shift - LEVELS_PER_TIER, 0)));
        levels &= ~skipped | (1u << level);
#endif
    }
    span.to = max(span.to, LEAST_PROGRESS * from);
    return span;
}

float first_crossing(Ray ray, Query query, inout Effort effort) {
    // The slab test against the box of the occupied cells.
    vec3 inverse_direction = 1.0 / mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20)));
    vec3 to_least = (grid_least() - ray.origin) * inverse_direction, to_most = (grid_most() - ray.origin) * inverse_direction;
    float start = max(max_component(min(to_least, to_most)), 0.0);
    float limit = min(min_component(max(to_least, to_most)), query.inside ? MISS : query.farthest) - start;
    if (summary.levels == 0u || limit <= 0.0) return MISS;

    // Small distances keep their precision, however far away the ray began.
    ray.origin = point_on(ray, start);
    float t = 0.0, longest_inside = (query.is_rough ? LONGEST_SAMPLED_SPAN : LONGEST_INNER_SPAN) * 2.0 * (typical_radius + blend);
    // A rough search starts just within the surface, and carries the field from span to span.
    float field = 1.1 * ONE;

    KnownClear known = KnownClear(ivec3(0), 0u, 0u);
    for (int spans = 0; spans < MAX_SPANS; spans++) {
        Span span = next_span(ray, inverse_direction, t, query.inside ? t + longest_inside : limit, known);
        effort.steps++;
        bool is_found = query.inside && query.is_rough ? sample_exit(span, ray, t, field) : find_crossing(span, ray, t, query.inside, effort);
        if (is_found) return start + t;
        if (t >= limit) return query.inside ? start + t : MISS;
    }
    effort.ran_out = true;
    return MISS;
}

// The blend of every orb that is listed in a point's cells.
Mix mix_listed_orbs(vec3 point) {
    Mix mixed = empty_mix();
    ivec3 cell = ivec3(floor(point * inverse_cell_size));
    float margin = tolerance_at(point);
    for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(int(levels));
        uvec2 run = run_of(level, cell >> level);
        for (uint entry = run.x; entry < run.y; entry++) {
            if (level_of(entries[entry]) == level) mix_in(mixed, orb_of(entry), entries[entry], point, margin);
        }
    }
    return mixed;
}

// The orbs that the last crossing was found among are those that matter there, if they are still remembered.
Spot spot_at(vec3 point) {
    Mix mixed = empty_mix();
    float margin = tolerance_at(point);
    for (Near rest = near; is_near_whole && has_any(rest);) {
        uint entry = take_entry(rest);
        mix_in(mixed, orb_of(entry), entries[entry], point, margin);
    }
    if (mixed.field == 0.0) mixed = mix_listed_orbs(point);
    return to_spot(mixed);
}

bool is_inside(vec3 point) {
    bool is_in_grid = all(greaterThan(point, grid_least())) && all(lessThan(point, grid_most()));
    return is_in_grid && mix_listed_orbs(point).field >= ONE;
}
