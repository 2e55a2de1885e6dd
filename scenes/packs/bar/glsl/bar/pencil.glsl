// Pencil on paper.

#ifndef BAR_PENCIL
#define BAR_PENCIL

#include "bar/card.glsl"

const vec3 LEAD = vec3(0.17, 0.11, 0.09);
const vec3 CHALK = vec3(1.0, 0.98, 0.93);
// The side of `noise_map` in texels.
const float NOISE_SIDE = 256.0;

// Noise that repeats every `period` metres each way.
vec4 grain(vec2 at, vec2 period) { return noise_at(at / period, level_for(NOISE_SIDE / min(period.x, period.y))); }

// The paper's roughness, from about -1 to 1.
float tooth(vec2 at) {
    return 0.4 * (grain(at, vec2(47.0 * MM)).y + grain(at, vec2(37.0 * MM)).z);
}

// The place that an unsteady line takes for `at`.
vec2 unsteady(vec2 at) { return at + 0.45 * MM * noise_at(at / (90.0 * MM), 2.0).xw; }

// A line along a shape's edge that swells, thins and catches on the paper.
float pencil(vec2 at, float distance, float width) {
    float pressure = noise_at(at / (70.0 * MM) + 0.3, 1.0).w;
    return along(distance, width * (1.0 + 0.5 * pressure)) * saturate(0.85 + 0.3 * tooth(at));
}

// Short parallel strokes, which thicken as `weight` goes from 0 to 1. Too fine to see, they become an even tone.
float hatching(vec2 at, float angle, float spacing, float weight) {
    vec2 lanes = turned(unsteady(at), -angle) / spacing;
    vec3 lane = random_in(vec2(floor(lanes.y), 0.0), 1u);
    float stroke = lanes.x / mix(9.0, 17.0, lane.x) + lane.y, progress = fract(stroke);
    vec3 own = random_in(floor(vec2(stroke, lanes.y)), 2u);
    float width = 0.5 * saturate(weight) * (0.5 + 0.7 * own.x) * sqrt(4.0 * progress * (1.0 - progress));
    float offset = fract(lanes.y) - 0.5 - 0.5 * (own.y - 0.5) * (progress - 0.5);
    float strokes = along(offset * spacing, width * spacing) * saturate(0.85 + 0.4 * tooth(at));
    return mix(0.28 * saturate(weight), strokes, ramp(1.4, 2.6, spacing / pixel));
}

#endif
