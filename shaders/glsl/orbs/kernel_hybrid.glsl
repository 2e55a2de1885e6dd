// The default kernel. It cuts a ray into spans that each lie in one cell of every level, and solves each span with
// the few orbs that reach it.

#include "orbs/lookup.glsl"
#include "orbs/span.glsl"
#include "orbs/spot.glsl"

const int MAX_SPANS = 8192;
// In the liquid every step reads all of a span's orbs, so spans there are at most this many typical balls wide.
const float LONGEST_INNER_SPAN = 0.8;
const float LONGEST_SAMPLED_SPAN = 1.25;

// The cell of level 0 that a ray is in, or is about to enter.
ivec3 cell_ahead(Ray ray, float t, vec3 heading) {
    vec3 point = point_on(ray, t) * inverse_cell_size;
    float doubt = max(0.5 * LISTING_MARGIN, 4e-7 * (max_component(abs(point)) + t * inverse_cell_size));
    return ivec3(floor(point + doubt * heading));
}

// What a ray knows of the levels round its latest cell, so that it reads a coarse cell once, not once a fine cell.
struct Lull {
    ivec3 cell;
    uint missed;    // a bit for each level where the ray misses all orbs of its cell
    uint vacant;    // and for each where its block of cells is empty
};

// Gathers the orbs from `from` to the next cell wall, or to the far wall of the empty blocks there.
Span next_span(Ray ray, vec3 inverse_direction, float from, float limit, inout Lull lull) {
    vec3 heading = sign(inverse_direction);
    Span span = Span(cell_ahead(ray, from, heading), from, limit);
    ivec3 moved = span.cell ^ lull.cell;
    int highest_left = findMSB(((moved.x | moved.y | moved.z) & 0x7fffffff) | 1);
    lull = Lull(span.cell, lull.missed & (~1u << highest_left), lull.vacant & (~1u << max(highest_left - 2, 0)));

    forget_near();
    for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(int(levels));
        ivec3 cell = span.cell >> level;
        uvec2 run = run_of(level, cell);
        int tiers = empty_tiers(level, cell), shift = min(level + 2 * tiers, 30);
        vec3 walls = cell_size * vec3(((span.cell >> shift) + ivec3(max(heading, 0.0))) << shift);
        float wall = min_component((walls - ray.origin) * inverse_direction);
        span.to = min(span.to, wall);
        if (tiers > 0) lull.vacant |= 1u << level;
        else if (!gather(ray, from, min(wall, limit), level, run) && wall <= limit) lull.missed |= 1u << level;
#ifndef ONE_LEVEL
        // The span now ends within the cells and blocks of these levels.
        levels &= ~((lull.missed & (~0u << shift)) | (lull.vacant & (~0u << max(shift - 2, 0)))) | (1u << level);
#endif
    }
    span.to = max(span.to, 1.0000003 * from);
    return span;
}

float first_crossing(Ray ray, bool inside) {
    vec3 inverse_direction = 1.0 / mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20)));
    vec3 to_least = (grid_least() - ray.origin) * inverse_direction, to_most = (grid_most() - ray.origin) * inverse_direction;
    float start = max(max_component(min(to_least, to_most)), 0.0);
    float limit = min(min_component(max(to_least, to_most)), inside ? MISS : farthest_expected) - start;
    if (summary.levels == 0u || limit <= 0.0) return MISS;

    // Small distances keep their precision, however far away the ray began.
    ray.origin = point_on(ray, start);
    float t = 0.0, field = 1.1 * ONE;
    float longest = (are_orbs_small ? LONGEST_SAMPLED_SPAN : LONGEST_INNER_SPAN) * 2.0 * (typical_radius + blend);

    Lull lull = Lull(ivec3(0), 0u, 0u);
    for (int spans = 0; spans < MAX_SPANS; spans++) {
        Span span = next_span(ray, inverse_direction, t, inside ? t + longest : limit, lull);
        steps_taken++;
        if (inside && are_orbs_small ? sample_exit(span, ray, t, field) : find_crossing(span, ray, t, inside)) return start + t;
        if (t >= limit) return inside ? start + t : MISS;
    }
    ran_out_of_steps = true;
    return MISS;
}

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
