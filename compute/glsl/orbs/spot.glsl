// What is known about a point of the surface, as a mix over the orbs near it.

#ifndef ORBS_SPOT
#define ORBS_SPOT

#include "orbs/field.glsl"
#include "orbs/group.glsl"

#ifdef DETAILS
// For each orb, as bytes: the square root of its colour with its agitation, and a smoothed normal, for either side,
// whose length is the trust in it.
layout(set = 1, binding = 2) readonly buffer Details { uvec2 details[]; };
#endif

// Whether a normal says all that there is to know.
#if !defined(DETAILS) && !defined(MIXED_SIZES)
#define PLAIN_SPOTS
#endif

struct Spot {
    vec3 normal;
    bool inside;
    vec3 tint;
    float agitation;
    vec3 smoothed_normal;
    float radius;   // the typical one, or with MIXED_SIZES that of the nearest orb, if it is larger
};

// The sums that make a spot.
struct Mix {
    float field;
    vec3 slope;
    float nearest_gap;
    vec3 nearest_normal;
    float nearest_radius;
    float weight;
    vec3 tint;
    float agitation;
    vec3 smoothed_normal;
};

Mix empty_mix() { return Mix(0.0, vec3(0.0), 1e30, vec3(0.0, 1.0, 0.0), typical_radius, 0.0, vec3(0.0), 0.0, vec3(0.0)); }

// `margin` keeps an orb in the mix when rounding has put the point just beyond its reach.
void mix_in(inout Mix mixed, uint index, vec4 sphere, vec3 point, float margin) {
    vec3 outward = point - sphere.xyz;
    float reach = sphere.w + blend + margin, squared = length_squared(outward);
    if (squared >= reach * abs(reach)) return;
    float inverse_length = inversesqrt(max(squared, 1e-30));
    float gap = (squared * inverse_length - sphere.w) * inverse_blend;
    mixed.field += term(influence(gap));
    mixed.slope += term(steepness(gap) * inverse_length * outward);
    if (gap < mixed.nearest_gap) {
        mixed.nearest_gap = gap;
        mixed.nearest_normal = inverse_length * outward;
#ifdef MIXED_SIZES
        mixed.nearest_radius = max(sphere.w, typical_radius);
#endif
    }
#ifdef DETAILS
    float weight = max(min(influence(gap), 1.0), 1e-3);
    vec4 color = unpackUnorm4x8(details[index].x);
    mixed.weight += term(weight);
    mixed.tint += term(weight * color.rgb * color.rgb);
    mixed.agitation += term(weight * color.a);
    vec3 across = unpackSnorm4x8(details[index].y).xyz;
    mixed.smoothed_normal += term(weight * clamp(4.0 * inverse_length * dot(across, outward), -1.0, 1.0) * across);
#endif
}

Spot plain_spot(vec3 normal) { return Spot(normal, false, vec3(1.0), 0.0, vec3(0.0), typical_radius); }

Spot to_spot(Mix mixed) {
    vec3 normal = blend > 0.0 ? normalize_or(mixed.slope, mixed.nearest_normal) : mixed.nearest_normal;
    if (mixed.weight == 0.0) return Spot(normal, mixed.field >= ONE, vec3(1.0), 0.0, vec3(0.0), mixed.nearest_radius);
    float share = 1.0 / mixed.weight;
    return Spot(normal, mixed.field >= ONE, share * mixed.tint, share * mixed.agitation, share * mixed.smoothed_normal, mixed.nearest_radius);
}

// The margin for kernels that know nothing of a point's rounding.
float plain_margin() { return 0.01 * typical_radius; }

Mix mix_every_orb(vec3 point) {
    Mix mixed = empty_mix();
    // Outside the loop, since lavapipe 26 crashes on reading a uniform in a loop that no ray has entered.
    float margin = plain_margin();
    for (uint index = 0u; index < orb_count; index++) mix_in(mixed, index, spheres[index], point, margin);
    return mixed;
}

#endif
