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
// In blends. A step this short to the surface errs by about its square, and needs no look after it.
const float LAST_STEP = 0.03;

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

// A stretch of a ray, in the form that is quickest to test an orb against.
struct Segment {
    vec3 start;
    vec3 way;
    vec3 inverse_way;
};

Segment segment_of(Ray ray, float from, float to) {
    float length = max(to - from, 1e-20);
    return Segment(point_on(ray, from), length * ray.direction, ray.direction / length);
}

bool is_within_reach(Segment segment, vec4 sphere) {
    vec3 to_center = sphere.xyz - segment.start;
    float reach = sphere.w + blend;
    return length_squared(to_center - saturate(dot(to_center, segment.inverse_way)) * segment.way) < reach * abs(reach);
}

uint bit_if_near(Segment segment, int level, uint entry, uint bit) {
    vec4 sphere = entries[entry];
    return is_within_reach(segment, sphere) && level_of(sphere) == level ? bit : 0u;
}

// Remembers the orbs of a run that reach a stretch of the ray, if any. Most of a ray's time goes here.
bool gather(Ray ray, float from, float to, int level, uvec2 run) {
    Segment segment = segment_of(ray, from, to);
    uint found = 0u;
    for (uint start = run.x; start < run.y; start += ROW_LENGTH) {
        uint count = min(run.y - start, ROW_LENGTH), bits = 0u;
        // Four reads wait for memory together. Those past the run's end are masked off.
        for (uint place = 0u; place < count; place += 4u) {
            uint entry = start + place;
            uint pair = bit_if_near(segment, level, entry, 1u) | bit_if_near(segment, level, entry + 1u, 2u);
            bits |= (pair | bit_if_near(segment, level, entry + 2u, 4u) | bit_if_near(segment, level, entry + 3u, 8u)) << place;
        }
        bits &= ~0u >> (ROW_LENGTH - count);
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
const Outlook NO_OUTLOOK = Outlook(MISS, vec2(MISS), vec2(-MISS), 0.0);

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
    float slope;         // the field's rise in one blend along the ray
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
        float widening = past * inverse_length;
        probe.slope -= term(3.0 * steepness(gap) * widening);
        probe.bound += term(influence(gap + trial * inverse_blend * widening));
    }
}

// Does `action` with each `Approach orb` that reaches the stretch of a span between two distances.
#define FOR_EACH_NEAR_ORB(span, ray, nearest, farthest, action) \
    if (is_near_whole) { \
        for (Near rest = near; has_any(rest);) { \
            Approach orb = approach(ray, near_sphere(take_entry(rest))); \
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
    Probe probe = Probe(0.0, 0.0, 0.0, t);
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
            Approach orb = approach(ray, near_sphere(rest.starts.x + bit));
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
        if (!inside && margin_ahead <= 0.0) {
            // The bound bends ever more as the ray nears an orb, so a parabola with its first slope stays above it.
            // Orbs that the ray is leaving break that slightly, and a step that overshoots is interpolated.
            float rise = probe.slope * trial * inverse_blend, bend = max(margin - margin_ahead - rise, 0.0);
            safe = max(safe, 2.0 * trial * margin / (rise + sqrt(rise * rise + 4.0 * bend * margin)));
            if (margin < LAST_STEP * probe.slope) {
                t += safe;
                return true;
            }
        }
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

// Like `march`, for a whole span that a ray begins outside.
bool find_entry(Span span, Ray ray, Outlook outlook, inout float t, inout Effort effort) {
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

// The same from either side.
bool find_crossing(Span span, Ray ray, inout float t, bool inside, inout Effort effort) {
    if (inside) return march(span, ray, t, span.to, true, effort);
    Outlook outlook = NO_OUTLOOK;
    FOR_EACH_NEAR_ORB(span, ray, span.from, span.to, foresee(outlook, orb, span))
    return find_entry(span, ray, outlook, t, effort);
}

#endif
