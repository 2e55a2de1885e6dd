// Turns amounts of foam into its pattern. Each scale gathers what the one before has left it, and keeps its mean.

#ifndef SEA_FROTH
#define SEA_FROTH

#include "water/foam.glsl"

// Billows, a net of holes, streaks and grain. Each one's values are spread evenly from 0 to 1.
layout(set = 1, binding = 27) uniform texture2D froth_map;

const float MOST_GATHERED = 7.0;
// How many times longer than wide a streak is. Surf is marbled instead.
#if defined(WHITECAPS) && !defined(SHORE)
const float STREAKING = 7.0;
#else
const float STREAKING = 1.5;
#endif

struct Pattern {
    vec4 values;
    float kept;   // the share of its contrast that the pixel is fine enough for
};

// `stretch` is along the wind.
Pattern pattern_at(vec2 ground, mat2 footprint, float frequency, float stretch) {
    vec4 rows = round(vec4(streak_heading / stretch, -streak_heading.y, streak_heading.x) * frequency * PATTERN_PERIOD) / PATTERN_PERIOD;
    mat2 axes = mat2(rows.xz, rows.yw), steps = axes * footprint;
    vec2 sides = vec2(length(steps[0]), length(steps[1])), longer = sides.x > sides.y ? steps[0] : steps[1];
    float level = log2(max(max(min(sides.x, sides.y), 0.3 * max(sides.x, sides.y)) * float(textureSize(froth_map, 0).x), 1.0));
    vec4 sum = vec4(0.0);
    for (int tap = -1; tap <= 1; tap += 2) sum += textureLod(sampler2D(froth_map, linear_repeat), axes * ground + 0.2 * float(tap) * longer, level);
    return Pattern(0.5 * sum, ramp(6.5, 2.0, level));
}

// A power of an even pattern, whose mean is the amount. Little foam is faint, and not gathered into specks.
float gathered(float amount, float pattern, float contrast) {
    float gain = 1.0 / (amount + (1.0 - amount) * (1.0 - amount) / MOST_GATHERED);
    return amount * mix(1.0, gain * pow(clamp(pattern, 1e-3, 1.0), gain - 1.0), contrast);
}

struct Froth {
    float cover;   // how much of the water it hides
    float shade;   // the share of its light that is left among its lumps
    vec2 slope;
};

// `amounts` are of dense foam, lace and bubbles. The wind has drawn a share of the lace into streaks.
Froth froth_at(vec2 ground, mat2 footprint, vec3 amounts, float streaked) {
    if (amounts.x + amounts.y < 1e-3) return Froth(0.0, 1.0, vec2(0.0));
    // Eddies bend the patterns, which also hides their tiles.
    ground += (0.4 * noise_at(per_metre(0.083 * froth_frequency) * ground, 3.0).xw + 0.08 * noise_at(per_metre(0.41 * froth_frequency) * ground, 2.0).wx) / froth_frequency;
    Pattern broad = pattern_at(ground, footprint, 0.27 * froth_frequency, STREAKING), near = pattern_at(ground, footprint, froth_frequency, 1.4);
    ground += 0.012 * (near.values.xz - 0.5) / froth_frequency;
    Pattern fine = pattern_at(ground, footprint, 3.7 * froth_frequency, 1.0), finest = pattern_at(ground, footprint, 13.0 * froth_frequency, 1.0);

    float lace = gathered(gathered(amounts.y, broad.values.z, mix(0.6, 0.9, streaked) * broad.kept), near.values.y, 0.85 * near.kept);
    float dense = gathered(gathered(0.94 * amounts.x, broad.values.x, 0.5 * broad.kept), 0.5 * (near.values.x + near.values.y), near.kept);
    float cover = gathered(min(1.0 - (1.0 - dense) * (1.0 - 0.85 * lace), 0.96), fine.values.y, 0.8 * fine.kept);
    cover = gathered(cover, finest.values.y, 0.55 * finest.kept);

    float heaped = square(dense), hollows = 0.3 * (1.0 - near.values.x) + 0.45 * square(1.0 - fine.values.x) + 0.25 * (1.0 - finest.values.x);
    vec2 slope = 0.9 * (fine.values.xw - 0.5) + 0.7 * (finest.values.xz - 0.5);
    return Froth(cover, 1.0 - 0.5 * heaped * hollows, heaped * slope);
}

#endif
