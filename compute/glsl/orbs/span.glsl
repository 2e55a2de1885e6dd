// Finds the surface within one span of a ray: analytically on a lone orb, and by safe steps where orbs blend.
// Include it after `orbs/lookup.glsl`, or a stand-in for that.

#ifndef ORBS_SPAN
#define ORBS_SPAN

#include "orbs/field.glsl"
#include "orbs/near.glsl"
#include "orbs/ray.glsl"

const int MAX_STEPS = 160;
// In blends. A ray in the liquid may step over a bubble this thin. Its exit is interpolated, and far more exact.
const float LEAST_INNER_STEP = 0.12;

// A stretch of a ray that lies in one cell of every level.
struct Span {
    ivec3 cell;
    float from;
    float to;
};

// The square of the least distance from an orb's centre to a stretch of the ray.
float least_squared(Approach orb, float from, float to) {
    return orb.offset_squared + square(min(max(orb.along, from), to) - orb.along);
}

bool reaches(Approach orb, float from, float to) {
    return least_squared(orb, from, to) < square(max(orb.radius + blend, 0.0));
}

// Remembers the orbs of a run that reach a stretch of the ray, if any. Most of a ray's time goes here.
bool gather(Ray ray, float from, float to, int level, uvec2 run) {
    uint found = 0u;
    for (uint start = run.x; start < run.y; start += ROW_LENGTH) {
        uint bits = 0u;
        for (uint entry = min(start + ROW_LENGTH, run.y); entry > start; entry--) {
            vec4 sphere = entries[entry - 1u];
            bits += bits + uint(reaches(approach(ray, sphere), from, to) && level_of(sphere) == level);
        }
        remember(start, bits);
        found |= bits;
    }
    return found != 0u;
}

// Where in a span the surface can be entered.
struct Outlook {
    float solid;       // its first point inside an orb's own sphere
    vec2 entries;      // the first two entries into balls
    vec2 exits;        // the last two exits
    float peak;        // the sum of each orb's greatest influence
};

void foresee(inout Outlook outlook, Approach orb, Span span) {
    vec2 ball = chord(orb, orb.radius + blend);
    outlook.entries = vec2(min(outlook.entries.x, ball.x), clamp(ball.x, outlook.entries.x, outlook.entries.y));
    outlook.exits = vec2(max(outlook.exits.x, ball.y), clamp(ball.y, outlook.exits.y, outlook.exits.x));
    float gap = (sqrt(least_squared(orb, span.from, span.to)) - orb.radius) * inverse_blend;
    outlook.peak += term(influence(gap));
    outlook.solid = min(outlook.solid, gap < 0.0 ? chord(orb, orb.radius).x : MISS);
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
    } else if (reaches(orb, t, t + trial)) {
        probe.bound += term(influence(gap + trial * past * inverse_length * inverse_blend));
    }
}

// Does `action` with each `Approach orb` that reaches the stretch of a span between two distances.
#define FOR_EACH_NEAR_ORB(span, ray, nearest, farthest, action) \
    if (is_near_whole) { \
        for (Near rest = near; has_any(rest);) { \
            Approach orb = approach(ray, entries[take_entry(rest)]); \
            action; \
        } \
    } else { \
        for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) { \
            int level = findLSB(int(levels)); \
            uvec2 run = run_of(level, span.cell >> level); \
            for (uint entry = run.x; entry < run.y; entry++) { \
                Approach orb = approach(ray, entries[entry]); \
                if (reaches(orb, nearest, farthest) && level_of(entries[entry]) == level) action; \
            } \
        } \
    }

Probe probe_span(Span span, Ray ray, float t, float trial, bool inside) {
    Probe probe = Probe(0.0, 0.0, t);
    FOR_EACH_NEAR_ORB(span, ray, t, t + trial, probe_orb(probe, orb, t, trial, inside))
    return probe;
}

// Forgets the orbs that do not reach a stretch of the ray.
void narrow_near(Ray ray, float from, float to) {
    Near rest = near;
    for (near.bits = uvec4(0u); has_any(rest); drop_row(rest)) {
        uint kept = 0u;
        for (uint bits = rest.bits.x; bits != 0u; bits &= bits - 1u) {
            uint bit = uint(findLSB(int(bits)));
            Approach orb = approach(ray, entries[rest.starts.x + bit]);
            kept |= uint(reaches(orb, from, to)) << bit;
        }
        remember(rest.starts.x, kept);
    }
}

// Moves `t` to the surface and returns true, or moves it to `to` or beyond.
bool march(Span span, Ray ray, inout float t, float to, bool inside, inout Effort effort) {
    float side = inside ? -1.0 : 1.0;
    float least_step = max(tolerance_at(abs(ray.origin) + t), inside ? LEAST_INNER_STEP * blend : 0.0);
    float trial = inside ? blend : to - t;
    float last_t = t, last_margin = 1.0, solid_until = t;
    for (int step = 0; step < MAX_STEPS; step++) {
        trial = min(max(trial, least_step), to - t);
        Probe probe = probe_span(span, ray, t, trial, inside);
        effort.steps++;
        // Each margin is positive on the side where the ray began.
        float margin = side * (ONE - 0.5 - probe.field), margin_ahead = side * (ONE - 0.5 - probe.bound);
        if (margin < 0.0) {
            // With little or no blend the field is a cliff, and a straight line would cross it within an orb.
            t = max(mix(last_t, t, last_margin / (last_margin - margin)), solid_until);
            return true;
        }
        if (t >= to) return false;

        float safe = margin_ahead > 0.0 ? trial : trial * margin / (margin - margin_ahead);
        last_t = t;
        last_margin = margin;
        solid_until = probe.solid_until;
        t = max(min(t + max(safe, least_step), to), solid_until);
        if (t > to || (t == to && margin_ahead > 0.0)) return false;
        trial = margin_ahead > 0.0 ? 2.0 * trial : sqrt(safe * trial);
    }
    effort.ran_out = true;
    return !inside;
}

void sample_orb(inout vec4 fields, Approach orb, vec4 places) {
    vec4 past = places - orb.along;
    fields += term(influence((sqrt(orb.offset_squared + past * past) - orb.radius) * inverse_blend));
}

// Looks for the way out of the liquid at four even steps through a span, all in one reading of its orbs. `field` is
// the field at `t`. It may step over a bubble, but rays keep in step with their neighbours, which safe steps do not.
bool sample_exit(Span span, Ray ray, inout float t, inout float field) {
    float stride = 0.25 * (span.to - t);
    vec4 places = t + stride * vec4(1.0, 2.0, 3.0, 4.0), fields = vec4(0.0);
    FOR_EACH_NEAR_ORB(span, ray, t, span.to, sample_orb(fields, orb, places))
    for (int step = 0; step < 4; step++) {
        if (fields[step] < ONE) {
            t += stride * (float(step) + (field - ONE) / (field - fields[step]));
            return true;
        }
        field = fields[step];
    }
    t = span.to;
    return false;
}

// Like `march`, for a whole span.
bool find_crossing(Span span, Ray ray, inout float t, bool inside, inout Effort effort) {
    if (inside) return march(span, ray, t, span.to, true, effort);

    Outlook outlook = Outlook(MISS, vec2(MISS), vec2(-MISS), 0.0);
    FOR_EACH_NEAR_ORB(span, ray, span.from, span.to, foresee(outlook, orb, span))
    // The surface can leave the orbs' own spheres only where two balls overlap.
    float end = max(min(span.to, outlook.solid), span.from);
    float blend_from = max(span.from, outlook.entries.y), blend_to = min(end, outlook.exits.y);
    if (blend_from < blend_to && outlook.peak >= ONE) {
        if (near.bits.y != 0u || uint(bitCount(near.bits.x)) > 4u) narrow_near(ray, span.from, end);
        t = blend_from;
        if (march(span, ray, t, blend_to, false, effort)) return true;
    }
    t = end;
    return outlook.solid <= span.to;
}

#endif
