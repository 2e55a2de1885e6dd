// Foam where the water meets something.

#ifndef WATER_FOAM
#define WATER_FOAM

#include "frame/hash.glsl"
#include "water/filtering.glsl"
#include "water/lace_map.glsl"
#include "water/medium.glsl"

const float FOAM_CUTOFF = 0.777;
// Beyond the foam distance the last lines thin out, and at this many times the distance there are none.
const float FOAM_END = 3.0;

layout(set = 1, binding = 8) uniform Foam {
    vec3 foam_color;        // linear
    float foam_distance;    // metres of depth
    float foam_frequency;   // tiles of noise in a metre
    float foam_softness;    // in units of the noise
    float foam_distortion;  // tiles
    float crest_foam;
    vec2 streak_heading;    // the wind's way, as (x, z)
    float froth_frequency;  // tiles of a sea's own foam in a metre
};
layout(set = 1, binding = 9) uniform texture2D foam_map;
layout(set = 1, binding = 10) uniform texture2D distortion_map;

// Value noise from 0 to 1 that tiles the unit square with `cells` across it.
float value_noise(vec2 uv, int cells) {
    vec2 point = fract(uv) * float(cells), ease = smoothstep(0.0, 1.0, fract(point));
    uvec2 low = uvec2(point) % uint(cells), high = (low + 1u) % uint(cells);
    vec4 corners = vec4(uvec4(hash(low), hash(uvec2(high.x, low.y)), hash(uvec2(low.x, high.y)), hash(high)) >> 8u) / 16777216.0;
    return mix(mix(corners.x, corners.y, ease.x), mix(corners.z, corners.w, ease.x), ease.y);
}

float fbm(vec2 uv, int cells) { return (4.0 * value_noise(uv, cells) + 2.0 * value_noise(uv + 0.3, 2 * cells) + value_noise(uv + 0.7, 4 * cells)) / 7.0; }

// Noise from 0 to 1, on coordinates that a second, slower noise warps.
float foam_noise(vec2 drifting, mat2 footprint) {
    vec2 uv = per_metre(foam_frequency) * drifting;
    vec2 warp_uv = per_metre(0.5 * foam_frequency) * drifting + vec2(turns(0.012), turns(0.008));
#ifdef PROCEDURAL_FOAM
    vec2 warp = 2.0 * vec2(value_noise(warp_uv, 4), value_noise(warp_uv + 0.37, 4)) - 1.0;
    return fbm(uv + foam_distortion * warp, 8);
#else
    vec2 warp = 2.0 * filtered(distortion_map, warp_uv, 0.5 * foam_frequency * footprint).xy - 1.0;
    return filtered(foam_map, uv + foam_distortion * warp, foam_frequency * footprint).r;
#endif
}

// Solid at a contact, crisp lines beyond, and nothing in deep water. `noise_width` is its change over a pixel.
float contact_foam(float depth, float noise, float noise_width) {
    if (foam_distance <= 0.0) return 0.0;
    float cutoff = FOAM_CUTOFF * saturate(depth / foam_distance);
    cutoff += (1.1 - FOAM_CUTOFF) * ramp(1.0, FOAM_END, depth / foam_distance);
    float softness = clamp(0.5 * width_of(noise - cutoff, noise_width), foam_softness, max(0.08, foam_softness));
    return smoothstep(cutoff - softness, cutoff + softness, max(noise, 2.0 * foam_softness));
}

// Crisp patches that spread as an amount of foam grows from 0 to 1.
float patchy_foam(float amount, float noise, float noise_width) {
    float margin = noise - 0.85 + 0.55 * amount;
    float softness = clamp(0.5 * width_of(margin, noise_width), foam_softness, max(0.08, foam_softness));
    return ramp(-softness, softness, margin) * ramp(0.04, 0.14, amount);
}

// Breaks an amount of foam from 0 to 1 into a net of bubbles, which closes as the amount grows.
float lace(vec2 drifting, mat2 footprint, float noise, float amount) {
    vec2 uv = per_metre(2.3 * foam_frequency) * drifting + 0.09 * noise;
    vec2 walls = filtered(lace_map, uv, 2.3 * foam_frequency * footprint).xy;
    float pattern = 0.55 * walls.x + 0.25 * walls.y + 0.2 * noise;
    return ramp(0.0, 0.3, pattern + 1.1 * amount - 0.9) * ramp(0.0, 0.25, amount) * (0.8 + 0.2 * walls.y);
}

#ifndef NO_DERIVATIVES
// A fragment stage needs no footprints.
float foam_noise(vec2 drifting) { return foam_noise(drifting, mat2(0.0)); }
float contact_foam(float depth, float noise) { return contact_foam(depth, noise, 0.0); }
float patchy_foam(float amount, float noise) { return patchy_foam(amount, noise, 0.0); }
float lace(vec2 drifting, float noise, float amount) { return lace(drifting, mat2(0.0), noise, amount); }
#endif

#endif
