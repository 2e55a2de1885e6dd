// Finds the surface within one span of a ray: analytically on a lone orb, and by safe steps where orbs blend.

#ifndef ORBS_SPAN
#define ORBS_SPAN

#include "orbs/field.glsl"
#include "orbs/lookup.glsl"
#include "orbs/ray.glsl"

const int MAX_STEPS = 160;
// A span remembers this many orbs. With more, each step reads the cells' runs again.
const uint NEAR_ROOM = 24u;
shared uint near_orbs[NEAR_ROOM][64];

struct Span {
    ivec3 cell;
    float from;
    float to;
    uint count;        // of the orbs whose balls of influence touch it
    float solid;       // its first point inside an orb's own sphere
    vec2 entries;      // the first two entries into balls
    vec2 exits;        // the last two exits
    float peak;        // the sum of each orb's greatest influence
};

Span empty_span(ivec3 cell, float from, float to) { return Span(cell, from, to, 0u, MISS, vec2(MISS), vec2(-MISS), 0.0); }

void gather(inout Span span, Ray ray, int level, uvec2 run) {
    for (uint entry = run.x; entry < run.y; entry++) {
        uint index = entries[entry];
        vec4 sphere = spheres[index];
        Approach orb = approach(ray, sphere);
        float reach = orb.radius + blend;
        float least_squared = orb.offset_squared + square(clamp(orb.along, span.from, span.to) - orb.along);
        if (least_squared >= reach * reach || level_of(sphere) != level) continue;

        if (span.count < NEAR_ROOM) near_orbs[span.count][gl_LocalInvocationIndex] = index;
        span.count++;
        vec2 ball = chord(orb, reach);
        span.entries = vec2(min(span.entries.x, ball.x), clamp(ball.x, span.entries.x, span.entries.y));
        span.exits = vec2(max(span.exits.x, ball.y), clamp(ball.y, span.exits.y, span.exits.x));
        float gap = (sqrt(least_squared) - orb.radius) * inverse_blend;
        span.peak += term(influence(gap));
        if (gap < 0.0) span.solid = min(span.solid, chord(orb, orb.radius).x);
    }
}

// The field at a point, and a bound on it at the end of a trial step. Between the two, a straight line bounds it too.
struct Probe {
    float field;
    float bound;
    float solid_until;   // the farthest exit from the orbs' own spheres that hold the point
};

// The gap is convex along a ray and the influence is convex and falling. So following the gap's tangent bounds the
// field from above, and following the influence's tangent bounds it from below.
void probe_orb(inout Probe probe, Approach orb, float t, float trial, bool inside) {
    float past = t - orb.along, squared = orb.offset_squared + past * past;
    float inverse_length = inversesqrt(max(squared, 1e-30));
    float gap = (squared * inverse_length - orb.radius) * inverse_blend;
    float here = influence(gap);
    probe.field += term(here);
    if (inside) {
        float gap_ahead = (sqrt(orb.offset_squared + square(past + trial)) - orb.radius) * inverse_blend;
        probe.bound += term(here - 3.0 * steepness(gap) * (gap_ahead - gap));
        if (gap < 0.0) probe.solid_until = max(probe.solid_until, chord(orb, orb.radius).y);
    } else {
        probe.bound += term(influence(gap + trial * past * inverse_length * inverse_blend));
    }
}

Probe probe_span(Span span, Ray ray, float t, float trial, bool inside) {
    Probe probe = Probe(0.0, 0.0, t);
    steps_taken++;
    if (span.count <= NEAR_ROOM) {
        for (uint near = 0u; near < span.count; near++) {
            probe_orb(probe, approach(ray, spheres[near_orbs[near][gl_LocalInvocationIndex]]), t, trial, inside);
        }
        return probe;
    }
    for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(levels);
        uvec2 run = run_of(level, span.cell >> level);
        for (uint entry = run.x; entry < run.y; entry++) {
            vec4 sphere = spheres[entries[entry]];
            Approach orb = approach(ray, sphere);
            float least_squared = orb.offset_squared + square(clamp(orb.along, t, t + trial) - orb.along);
            if (least_squared < square(orb.radius + blend) && level_of(sphere) == level) probe_orb(probe, orb, t, trial, inside);
        }
    }
    return probe;
}

// Moves `t` to the surface and returns true, or moves it to `to` or beyond.
bool march(Span span, Ray ray, inout float t, float to, bool inside) {
    float side = inside ? -1.0 : 1.0;
    float least_step = tolerance_at(abs(ray.origin) + t);
    float trial = inside ? blend : to - t;
    float last_t = t, last_margin = 1.0;
    for (int step = 0; step < MAX_STEPS; step++) {
        trial = min(max(trial, least_step), to - t);
        Probe probe = probe_span(span, ray, t, trial, inside);
        // Each margin is positive on the side where the ray began.
        float margin = side * (ONE - 0.5 - probe.field), margin_ahead = side * (ONE - 0.5 - probe.bound);
        if (margin < 0.0) {
            t = mix(last_t, t, last_margin / (last_margin - margin));
            return true;
        }
        if (t >= to) return false;

        float safe = margin_ahead > 0.0 ? trial : trial * margin / (margin - margin_ahead);
        last_t = t;
        last_margin = margin;
        t = max(min(t + max(safe, least_step), to), probe.solid_until);
        if (t > to || (t == to && margin_ahead > 0.0)) return false;
        trial = margin_ahead > 0.0 ? 2.0 * trial : sqrt(safe * trial);
    }
    ran_out_of_steps = true;
    return !inside;
}

bool find_entry(Span span, Ray ray, inout float t) {
    // The surface can leave the orbs' own spheres only where two balls overlap.
    float end = min(span.to, span.solid);
    float blend_from = max(span.from, span.entries.y), blend_to = min(end, span.exits.y);
    if (blend_from < blend_to && span.peak >= ONE) {
        t = blend_from;
        if (march(span, ray, t, blend_to, false)) return true;
    }
    t = max(end, span.from);
    return span.solid <= span.to;
}

bool find_exit(Span span, Ray ray, inout float t) { return march(span, ray, t, span.to, true); }

#endif
