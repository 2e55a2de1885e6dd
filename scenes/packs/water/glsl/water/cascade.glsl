// The white water of a river's rapids and falls: ropes that follow the flow, clots that tumble down them, and grain.

#ifndef WATER_CASCADE
#define WATER_CASCADE

#include "water/foam.glsl"

// Tiles of each in a tile of foam, along the flow and across it. Falling water draws them out by itself.
const vec2 ROPES = vec2(1.7, 0.55), CLOTS = vec2(6.5, 2.1), GRAIN = vec2(23.0, 6.7);

struct Cascade {
    float cover;   // how much of the water it hides
    float shade;   // the share of its light that is left among its lumps
    vec2 slope;    // along the flow and across it
};

vec4 tumbling_noise(vec2 drifting, mat2 footprint, vec2 tiles) {
    vec2 frequency = vec2(per_metre(tiles.x * foam_frequency), per_metre(tiles.y * foam_frequency));
    return filtered(noise_map, frequency * drifting, mat2(frequency * footprint[0], frequency * footprint[1]));
}

// `churn` is from 0 to 1.
Cascade cascade_at(vec2 drifting, mat2 footprint, float churn) {
    vec4 ropes = tumbling_noise(drifting, footprint, ROPES);
    drifting.y += 0.04 * ropes.w / foam_frequency;
    vec4 clots = tumbling_noise(drifting, footprint, CLOTS), grain = tumbling_noise(drifting, footprint, GRAIN);
    float heap = 0.55 * ropes.x + 0.55 * clots.x + 0.4 * grain.x;
    // Between them, a fall is milky with air.
    float milk = 0.22 * ramp(0.6, 0.8, churn), cover = ramp(0.3, 0.55, churn) * mix(milk, 1.0, ramp(-0.55, 0.65, heap + 2.4 * (churn - 0.68)));
    float hollow = ramp(0.35, -0.45, 0.5 * ropes.w + 0.6 * clots.x + 0.45 * grain.w);
    return Cascade(0.97 * cover, 1.0 - 0.42 * cover * hollow, cover * (0.22 * clots.yz + vec2(0.0, 0.25) * ropes.yz));
}

#endif
