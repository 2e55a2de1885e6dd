// Detail that only tilts the normal: wind ripples and rain rings.

#ifndef WATER_RIPPLES
#define WATER_RIPPLES

#include "frame/hash.glsl"
#include "water/filtering.glsl"
#include "water/medium.glsl"

const int RIPPLES = 28;
const int RAIN_LAYERS = 5;
const float RAIN_CELL = 0.5;   // metres

layout(set = 1, binding = 6) uniform Ripples {
    vec4 trains[RIPPLES];   // turns per metre along x and z, turns per second, and a phase
    vec2 ripple_origin;     // metres: the camera's (x, z) modulo PATTERN_PERIOD. Add it to `rest`
    float ripple_strength;  // the root mean square slope
    float ripple_frequency; // of the longest, per metre
    float rain;             // from 0 to 1
};
layout(set = 1, binding = 7) uniform texture2D normal_map;

struct Detail {
    vec2 slope;
    float lost_slope;   // the mean square of what is too fine for the pixel
    float foam;
};

// `across` and `down` are how `point` changes from one pixel to the next.
Detail wind_ripples(vec2 point, vec2 across, vec2 down) {
#if defined(NO_RIPPLES) || defined(SPECTRUM)
    return Detail(vec2(0.0), 0.0, 0.0);
#elif defined(OWN_NORMALS)
    float scale = per_metre(0.25 * ripple_frequency), finer = per_metre(0.6 * ripple_frequency);
    vec2 first = filtered(normal_map, scale * point + vec2(turns(0.02), 0.0), scale * mat2(across, down)).xy;
    vec2 second = filtered(normal_map, finer * point - turns(0.016), finer * mat2(across, down)).xy;
    return Detail(10.0 * ripple_strength * (first + second - 1.0) * vec2(-1.0, 1.0), 0.0, 0.0);
#else
    // Gusts roughen patches, and bend the trains so that they never form a lattice.
    float gust_frequency = per_metre(0.012 * ripple_frequency);
    vec4 gust = filtered(noise_map, gust_frequency * point, gust_frequency * mat2(across, down));
    vec2 bend = noise_at(per_metre(0.05 * ripple_frequency) * point, 2.5).xw;
    float each = ripple_strength * (1.0 + 0.7 * gust.w) * sqrt(2.0 / float(RIPPLES));
    point += (1.2 * gust.xw + 0.45 * bend) / ripple_frequency;

    Detail detail = Detail(0.1 * ripple_strength * gust.yz, 0.0, 0.0);
    for (int index = 0; index < RIPPLES; index++) {
        vec4 train = trains[index];
        float kept = ramp(0.5, 0.15, length(vec2(dot(train.xy, across), dot(train.xy, down))));
        detail.lost_slope += 0.5 * (1.0 - kept * kept) * each * each;
        float phase = TAU * fract(dot(train.xy, point) - fract(train.z * water.clock) + train.w);
        // Crests are narrower than troughs, and each train rides on the ones before.
        vec2 slope = kept * each * cos(phase) * (1.0 + 0.55 * sin(phase)) * normalize(train.xy);
        detail.slope += slope;
        point -= 0.25 * slope / length(train.xy);
    }
    return detail;
#endif
}

// Each cell of each layer has at most one ring, which dies before it reaches the cell's edge.
void add_rain(inout Detail detail, vec2 ground, float pixel) {
    if (rain <= 0.0) return;
    float kept = ramp(0.05, 0.012, pixel);
    detail.lost_slope += 0.004 * rain * (1.0 - kept);
    for (int layer = 0; layer < RAIN_LAYERS; layer++) {
        vec2 grid = ground / RAIN_CELL + vec2(0.618, 0.382) * float(layer);
        uint cell = hash(uvec3(ivec2(floor(grid)) & 1023, layer));
        float life = water.clock + to_unit(cell), age = fract(life);
        uint drop = hash(cell ^ (uint(life) & 255u));
        if (to_unit(drop) >= rain) continue;

        vec2 from_center = fract(grid) - 0.36 - 0.28 * vec2(to_unit(hash(drop)), to_unit(hash(drop + 1u)));
        float radius = length(from_center), behind = 0.36 * sqrt(age) - radius;
        float ring = sin(75.0 * behind) * ramp(0.0, 0.025, behind) * ramp(0.2, 0.03, behind) * square(1.0 - age);
        detail.slope += 0.75 * kept * ring * from_center / max(radius, 1e-3);
        detail.foam = max(detail.foam, kept * ramp(0.035, 0.01, radius) * ramp(0.25, 0.05, age));
    }
}

#endif
