// The sun on a sea whose slopes are Gaussian (Cox and Munk 1954), as points of light.

#ifndef SEA_GLITTER
#define SEA_GLITTER

#include "frame/hash.glsl"
#include "frame/optics.glsl"
#include "water/medium.glsl"

// In suns: a typical spark, in a pixel that sees little water.
const float SPARK = 12.0;
// In square metres. A pixel that sees more than this holds several, so the far sea is even.
const float CROWDED = 0.02;
// The share of the light that is not gathered into sparks.
const float SHEEN = 0.06;
// It is a power of two, so that sparks repeat with the clock.
const float SPARKS_A_SECOND = 8.0;

// The area of the facets that face a way, over that of the surface, as Smith's masking has it (1967).
float facing_area(float cosine, float mean_square_slope) { return 0.5 * (cosine + sqrt(cosine * cosine + 0.32 * mean_square_slope)); }

// The mean, in suns.
float mean_glitter(vec3 normal, vec3 to_eye, float lost_slope) {
    float spread = lost_slope + square(0.7 * SUN_RADIUS), sunward = dot(normal, light.sun_direction);
    vec3 halfway = normalize_or(to_eye + light.sun_direction, UP);
    float upright = max(square(max(dot(normal, halfway), 0.0)), 1e-3);
    float facets = exp(-length_squared(cross(normal, halfway)) / (upright * spread)) / (spread * upright * upright);
    float lit = max(sunward, 0.0) / facing_area(max(sunward, 0.0), spread);
    return 0.25 * fresnel_dielectric(1.0 / WATER_INDEX, dot(to_eye, halfway)) * facets * lit / facing_area(max(dot(normal, to_eye), 0.0), spread);
}

// Gathers that mean into brief sparks. Each fills a cell of about a pixel, on axes that look towards the sun.
float sparkling(float mean, vec2 ground, mat2 footprint) {
    if (mean < 1e-3) return mean;
    vec2 sunward = normalize(light.sun_direction.xz + vec2(1e-6, 0.0));
    mat2 axes = mat2(sunward.x, -sunward.y, sunward.y, sunward.x), steps = axes * footprint;
    vec2 levels = ceil(log2(0.9 * sqrt(steps[0] * steps[0] + steps[1] * steps[1]) + 1e-4));
    uint cell = hash(uvec3(ivec2(floor(axes * ground * exp2(-levels))), int(levels.x + 64.0 * levels.y)));
    float life = SPARKS_A_SECOND * water.clock + to_unit(cell);
    uint lot = hash(cell ^ (uint(life) & uint(SPARKS_A_SECOND * CLOCK_PERIOD - 1.0)));

    float size = SPARK * pow(1.0 + abs(determinant(footprint)) / CROWDED, -0.3), count = mean / size;
    // This power of an even lot has the mean and the variance of that many sparks.
    float power = (1.0 + sqrt(1.0 + count)) / count, spark = (1.0 + power) * pow(to_unit(lot) + 1e-9, power);
    float flash = mix(0.5 * PI * sin(PI * fract(life)), 1.0, count / (1.0 + count));
    return mean * mix(spark * flash, 1.0, SHEEN);
}

#endif
