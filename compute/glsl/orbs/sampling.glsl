// A rough search of one span, for a ray that is too wide to show the difference. It samples the span at even
// steps, all in one reading of its orbs, so that rays keep in step with their neighbours, which safe steps do not.
//
// The influence is replaced by u³, where u falls with the square of the distance, from 1 on an orb's own sphere to 0 at
// the end of its reach. That needs no root, keeps a lone orb's size, and moves a blend by a few hundredths of its width.

#ifndef ORBS_SAMPLING
#define ORBS_SAMPLING

#include "orbs/span.glsl"

// In radii: about how far this moves the surface, and the narrowest blend that it can follow.
const float SAMPLING_ERROR = 1.0 / 16.0;
const float LEAST_SAMPLED_BLEND = 0.5;
// In radii and blends together. A longer step that crosses the surface is sampled again by itself.
const float LONGEST_STRIDE = 0.65;
const vec4 SAMPLE_PLACES = vec4(0.25, 0.5, 0.75, 1.0);
// Adding this leaves a float's lowest bits as a whole number, whose sums do not depend on the order of the orbs.
const float WHOLE_BITS = 8388608.0;
// The greatest u, which keeps a term within those bits.
const float DEEPEST = 4.0;

struct Samples {
    uvec4 sums;
    // Orbs' own spheres are known exactly: the first entry into one, and the last exit from those entered by the first sample.
    float solid_from;
    float solid_until;
};

void sample_orb(inout Samples samples, Approach orb, float from, vec4 places) {
    float scale = inverse_blend / (DEEPEST * (2.0 * max(orb.radius, 0.0) + blend));
    vec4 past = places - orb.along;
    vec4 u = clamp(scale * (square(orb.radius + blend) - orb.offset_squared) - scale * past * past, 0.0, 1.0);
    samples.sums += floatBitsToUint(WHOLE_BITS + DEEPEST * DEEPEST * DEEPEST * ONE * u * u * u) - floatBitsToUint(WHOLE_BITS);
    if (!meets(orb, orb.radius)) return;
    vec2 solid = chord(orb, orb.radius);
    if (solid.x > from) samples.solid_from = min(samples.solid_from, solid.x);
    if (solid.x < places.x) samples.solid_until = max(samples.solid_until, solid.y);
}

// What one span leaves for the next.
struct Sampling {
    float field;   // where the next begins
    float until;   // where it must end
};

// Moves `t` to the surface and returns true, or moves it to where the next span begins.
bool sample_crossing(Span span, Ray ray, inout float t, bool inside, inout Sampling sampling) {
    float from = t, stride = 0.25 * (span.to - from);
    Samples samples = Samples(uvec4(0u), MISS, from);
    FOR_EACH_NEAR_ORB(span, ray, from, span.to, sample_orb(samples, orb, from, mix(vec4(from), vec4(span.to), SAMPLE_PLACES)))

    vec4 fields = vec4(samples.sums) / ONE, margins = (inside ? 1.0 : -1.0) * (fields - 1.0);
    // The start of the first step that crosses, and the field at its ends.
    vec3 crossed = vec3(MISS, 0.0, 4.0);
    if (margins.w < 0.0) crossed = vec3(from + 3.0 * stride, fields.z, fields.w);
    if (margins.z < 0.0) crossed = vec3(from + 2.0 * stride, fields.y, fields.z);
    if (margins.y < 0.0) crossed = vec3(from + stride, fields.x, fields.y);
    if (margins.x < 0.0) crossed = vec3(from, sampling.field, fields.x);
    if (!inside && crossed.x < samples.solid_from && stride > LONGEST_STRIDE * (typical_radius + blend)) {
        t = crossed.x;
        sampling = Sampling(crossed.y, t + stride);
        return false;
    }

    // The field's root is nearly straight, where the field itself is steeply curved.
    vec2 roots = sqrt(crossed.yz);
    t = crossed.x + stride * saturate((roots.x - 1.0) / (roots.x - roots.y));
    t = inside ? max(t, samples.solid_until) : min(t, samples.solid_from);
    sampling = Sampling(fields.w, MISS);
    bool is_found = t <= span.to;
    t = min(t, span.to);
    return is_found;
}

#endif
