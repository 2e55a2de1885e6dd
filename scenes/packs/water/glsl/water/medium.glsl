// What the water is made of: its colours, how it absorbs, and the light that it focuses on the bed.

#ifndef WATER_MEDIUM
#define WATER_MEDIUM

#include "frame/color.glsl"
#include "frame/shadow.glsl"
#include "frame/sky.glsl"

const float WATER_INDEX = 1.333;
const vec3 UP = vec3(0.0, 1.0, 0.0);

// Every pattern repeats over this many metres and seconds, so its coordinates can start again and stay precise.
const float PATTERN_PERIOD = 512.0;
const float CLOCK_PERIOD = 256.0;

layout(set = 1, binding = 2) uniform Medium {
    vec3 shallow;          // sRGB
    float max_distance;    // metres
    vec3 deep;             // sRGB
    float turbidity;       // per metre
    vec3 absorption;       // per metre
    float clock;           // seconds: the time, modulo CLOCK_PERIOD
    vec2 ground_origin;    // metres: the camera's (x, z) modulo PATTERN_PERIOD. Add it for a pattern that stays still
    vec2 drift_origin;     // the same less 3% of the way that the wind has blown, for a pattern that drifts
    float caustic_strength;
    float caustic_frequency;   // tiles in a metre
    float caustic_depth;       // metres
} water;
layout(set = 1, binding = 3) uniform texture2D caustic_map;

// The nearest frequency in space, or in time, at which a pattern repeats with the period.
float per_metre(float frequency) { return max(round(frequency * PATTERN_PERIOD), 1.0) / PATTERN_PERIOD; }
float turns(float frequency) { return fract(water.clock * round(frequency * CLOCK_PERIOD) / CLOCK_PERIOD); }

// In sRGB, as the two colours are written.
vec3 depth_color(float depth) { return mix(water.shallow, water.deep, saturate(depth / water.max_distance)); }

vec3 sun_under_water() { return -refract(-normalize(vec3(light.sun_direction.xz, max(light.sun_direction.y, 0.0)).xzy), UP, 1.0 / WATER_INDEX); }

// The light on a level surface.
vec3 daylight(vec3 sunlight) { return ambient_light(UP) + sunlight * (0.25 + 0.75 * saturate(light.sun_direction.y)); }

// Light on the bed as a multiple of its mean. Two drifting layers, each bent by noise, keep the lines writhing.
vec3 caustic_pattern(vec2 ground, float blur) {
    vec2 uv = per_metre(water.caustic_frequency) * ground;
    vec2 bend = noise_at(per_metre(0.3 * water.caustic_frequency) * ground + vec2(turns(0.016), turns(0.008)), 2.0).xw;
    float level = log2(max(blur * water.caustic_frequency * float(textureSize(caustic_map, 0).x), 1.0));
    vec2 crossing = per_metre(1.3 * water.caustic_frequency) * ground.yx;
    vec3 first = textureLod(sampler2D(caustic_map, linear_repeat), uv + 0.07 * bend + vec2(turns(0.024), 0.0), level).rgb;
    vec3 second = textureLod(sampler2D(caustic_map, linear_repeat), crossing - 0.08 * bend.yx - turns(0.016), level).rgb;
#ifdef OWN_CAUSTICS
    return 0.6 + 3.0 * min(first, second);
#else
    // Calmer patches of the surface focus less.
    float gust = noise_at(per_metre(0.09 * water.caustic_frequency) * ground - turns(0.004), 3.0).w;
    return mix(vec3(1.0), 0.68 * first + 0.32 * second, 0.8 + 0.8 * gust);
#endif
}

// Multiplies the colour of the bed at `depth` below the surface.
vec3 caustics(vec3 bed, float depth) {
#ifdef NO_CAUSTICS
    return vec3(1.0);
#else
    float fade = ramp(0.0, 0.35, depth) * exp(-depth / water.caustic_depth);
    vec3 sun = sun_under_water();
    float blur = pixel_size_at(depth_of(bed)) * inversesqrt(abs(towards_eye(bed).y) + 0.02) + 0.006 * depth;
    vec3 pattern = caustic_pattern(bed.xz + water.ground_origin + sun.xz * depth / sun.y, blur);
    vec3 sunlight = light.sun_color * sun_past_solids(bed, UP, 1.0) * saturate(light.sun_direction.y + 0.15);
    return max(1.0 + water.caustic_strength * fade * (pattern - 1.0) * sunlight / (sunlight + ambient_light(UP) + 1e-4), 0.0);
#endif
}

// The light that a long look through the water ends in, from `depth` below the surface.
vec3 fog_color(vec3 direction, float depth) {
    float upward = ramp(-0.55, 0.9, direction.y);
    float sunward = pow(saturate(dot(direction, sun_under_water())), 4.0);
    vec3 tint = to_linear(mix(water.deep, water.shallow, 0.1 + 0.5 * upward));
    return tint * daylight(light.sun_color) * (0.3 + 0.3 * upward + 0.25 * sunward) * exp(-0.5 * water.absorption * depth);
}

// What is left of a light after a distance under water. The fog's colour fills in.
vec3 through_water(vec3 radiance, vec3 fog, float distance) {
    return radiance * exp(-(0.6 * water.absorption + 0.4 * water.turbidity) * distance)
        + fog * (1.0 - exp(-(min_component(water.absorption) + 0.6 * water.turbidity) * distance));
}

#endif
