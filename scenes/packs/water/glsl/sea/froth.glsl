// Turns amounts of foam into its pattern. Each pattern's values are spread evenly, so an amount is the share that is white.

#ifndef SEA_FROTH
#define SEA_FROTH

#include "water/foam.glsl"

// Billows, a net of holes, streaks and grain.
layout(set = 1, binding = 27) uniform texture2D froth_map;

// `stretch` is along the wind, and `lost` how much of the pattern a pixel is too wide for.
vec4 froth_pattern(vec2 ground, float pixel_size, float frequency, float stretch, out float lost) {
    vec4 axes = round(vec4(streak_heading / stretch, -streak_heading.y, streak_heading.x) * frequency * PATTERN_PERIOD) / PATTERN_PERIOD;
    float level = log2(max(pixel_size * frequency * float(textureSize(froth_map, 0).x), 1.0));
    lost = ramp(1.5, 6.5, level);
    return textureLod(sampler2D(froth_map, linear_repeat), vec2(dot(axes.xy, ground), dot(axes.zw, ground)), level);
}

float white_share(float amount, float pattern, float softness, float lost) {
    return mix(ramp(-softness, softness, pattern + amount * (1.0 + 2.0 * softness) - 1.0 - softness), amount, lost);
}

// How much of the water the dense foam and the lace hide.
float froth_cover(vec2 ground, float pixel_size, vec2 amounts) {
    if (amounts.x + amounts.y < 1e-3) return 0.0;
    float lost, lost_broad, lost_fine;
    vec4 broad = froth_pattern(ground, pixel_size, 0.23 * froth_frequency, 4.0, lost_broad);
    ground += 0.12 * (broad.xz - 0.5) / froth_frequency;
    vec4 near = froth_pattern(ground, pixel_size, froth_frequency, 1.5, lost), fine = froth_pattern(ground, pixel_size, 3.7 * froth_frequency, 1.0, lost_fine);
    // Old foam gathers in streaks.
    float streaked = saturate(amounts.y * mix(0.25 + 1.5 * broad.z, 1.0, lost_broad));
    float dense = white_share(amounts.x, 0.5 + 1.25 * (0.55 * near.x + 0.25 * near.y + 0.2 * fine.x - 0.5), 0.22, lost) * (0.86 + 0.14 * fine.x);
    float lace = white_share(streaked, 0.5 + 1.15 * (0.75 * near.y + 0.25 * fine.y - 0.5), 0.2, lost) * (0.55 + 0.35 * fine.w);
    return 1.0 - (1.0 - dense) * (1.0 - lace);
}

#endif
