// The default kernel. It cuts a ray into spans that each lie in one cell of every level of `orbs/grid.glsl`, and
// `orbs/span.glsl` solves each span with the few orbs that reach it. A wide ray takes a rougher way: through the
// volume if the group has one, and else by sampling each span.

#include "orbs/cells.glsl"
#include "orbs/listed.glsl"
#include "orbs/sampling.glsl"
#include "orbs/span.glsl"
#ifdef VOLUME
#include "orbs/volume_march.glsl"
#endif

const int MAX_SPANS = 8192;
// In the liquid every step reads all of a span's orbs, so spans there are at most this many typical balls wide.
const float LONGEST_INNER_SPAN = 0.8;
const float LONGEST_SAMPLED_SPAN = 1.25;
// A lens magnifies an error of the normal. Only a ray this many times as wide as the volume's error takes it from there.
const float FILTERED_NORMAL_FROM = 6.0;
// The least factor by which a span takes a ray on, so that rounding cannot hold it at a wall.
const float LEAST_PROGRESS = 1.0000003;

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

struct Walk {
    Ray ray;        // from `start` on: small distances keep their precision, however far away it began
    float start;
    float t;
    float end;
    bool inside;
    float blur;
    Sampling sampling;
    KnownClear known;
};

// The normal at the latest crossing, if that was found in the volume and is good enough.
vec3 volume_normal = vec3(0.0);

bool hides_roughness(float blur) {
    // Said outright, so that the rough ways are not compiled for a ray that never takes them.
    if (blur == 0.0) return false;
#ifdef VOLUME
    return blur > volume_error;
#else
    return blur > SAMPLING_ERROR * typical_radius && blend > LEAST_SAMPLED_BLEND * typical_radius;
#endif
}

Walk begin_walk(Ray ray, Query query) {
    vec2 within = through_box(ray, inverse_of(ray.direction), grid_least(), grid_most());
    float start = max(within.x, 0.0), end = summary.levels == 0u ? 0.0 : min(within.y, query.inside ? MISS : query.farthest);
    // Sampling starts just on the ray's own side of the surface.
    Sampling sampling = Sampling(query.inside ? 1.1 : 0.9, MISS);
    return Walk(Ray(point_on(ray, start), ray.direction), start, 0.0, end - start, query.inside, query.blur, sampling, KnownClear(ivec3(0), 0u, 0u));
}

// Moves a walk to the surface and returns true, or moves it past one span, or past the volume.
bool step_on(inout Walk walk, vec3 inverse_direction, inout Effort effort) {
    effort.steps++;
#ifdef VOLUME
    volume_normal = vec3(0.0);
    vec2 within = through_box(walk.ray, inverse_direction, volume_corner, volume_corner + volume_extent);
    if (hides_roughness(walk.blur) && within.x <= walk.t && walk.t < within.y) {
        forget_near();
        vec3 normal = cross_volume(walk.ray, inverse_direction, walk.t, min(within.y, walk.end), walk.inside);
        if (walk.blur > FILTERED_NORMAL_FROM * volume_error) volume_normal = normal;
        if (is_volume_whole) walk.end = walk.t;
        return normal != vec3(0.0);
    }
    const bool is_sampled = false;
#else
    bool is_sampled = hides_roughness(walk.blur);
#endif
    float longest = (is_sampled ? LONGEST_SAMPLED_SPAN : LONGEST_INNER_SPAN) * 2.0 * (typical_radius + blend);
    Span span = next_span(walk.ray, inverse_direction, walk.t, walk.inside ? walk.t + longest : min(walk.end, walk.sampling.until), walk.known);
    if (is_sampled) return sample_crossing(span, walk.ray, walk.t, walk.inside, walk.sampling);
    return find_crossing(span, walk.ray, walk.t, walk.inside, effort);
}

// The distance to the surface, or MISS, or UNDER_WAY after `steps`.
float advance(inout Walk walk, int steps, inout Effort effort) {
    if (walk.end <= 0.0) return MISS;
    vec3 inverse_direction = inverse_of(walk.ray.direction);
    for (int left = steps; left > 0; left--) {
        if (step_on(walk, inverse_direction, effort)) return walk.start + walk.t;
        if (walk.t >= walk.end) return walk.inside ? walk.start + walk.t : MISS;
    }
    return UNDER_WAY;
}

float first_crossing(Ray ray, Query query, inout Effort effort) {
    Walk walk = begin_walk(ray, query);
    float t = advance(walk, MAX_SPANS, effort);
    effort.ran_out = effort.ran_out || t == UNDER_WAY;
    return t == UNDER_WAY ? MISS : t;
}

// The orbs that the last crossing was found among are those that matter there, if they are still remembered.
Spot spot_at(vec3 point) {
#if defined(VOLUME) && defined(PLAIN_SPOTS)
    if (volume_normal != vec3(0.0)) return plain_spot(volume_normal);
#endif
    Mix mixed = empty_mix();
    float margin = tolerance_at(point);
    for (Near rest = near; is_near_whole && has_any(rest);) {
        uint entry = take_entry(rest);
        mix_in(mixed, orb_of(entry), near_sphere(entry), point, margin);
    }
    if (mixed.field == 0.0) mixed = mix_listed_orbs(point);
    return to_spot(mixed);
}

bool is_inside(vec3 point) {
    bool is_in_grid = all(greaterThan(point, grid_least())) && all(lessThan(point, grid_most()));
    return is_in_grid && mix_listed_orbs(point).field >= ONE;
}
