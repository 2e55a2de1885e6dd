// The whitecaps of the open sea, as amounts of dense foam, lace and bubbles.

#ifndef SEA_WHITECAPS
#define SEA_WHITECAPS

#include "sea/patchwork.glsl"
#include "water/foam.glsl"

// The cover of foam in a storm that has outlived its whitecap's memory.
const float OLD_FOAM = 0.08;

layout(set = 1, binding = 26) uniform texture2DArray whitecap_map;

vec3 whitecaps_at(vec2 rest, mat2 footprint) {
    // Noise frays their outlines.
    float frequency = per_metre(0.8 * froth_frequency), size = sqrt(abs(determinant(footprint)));
    vec2 fray = noise_at(frequency * (rest + water.ground_origin), log2(max(256.0 * frequency * size, 1.0))).xw;
    Patchwork patchwork = patchwork_at(rest + 0.11 * fray / frequency);
    vec2 longer = (length_squared(footprint[0]) > length_squared(footprint[1]) ? footprint[0] : footprint[1]) / waves.tile_width;
    float level = log2(max(length(longer) * float(textureSize(whitecap_map, 0).x) / 3.0, 1.0));
    vec3 sum = vec3(0.0);
    for (int showing = 0; showing < patchwork.count; showing++) {
        for (int tap = -1; tap <= 1; tap++) {
            vec2 uv = uv_in(patchwork, showing) + float(tap) / 3.0 * longer;
            sum += square(weight_in(patchwork, showing)) * textureLod(sampler2DArray(whitecap_map, linear_repeat), vec3(uv, 0.0), level).xyz;
        }
    }
    return sum / 3.0 + vec3(0.0, OLD_FOAM * crest_foam * ramp(11.0, 26.0, waves.wind_speed), 0.0);
}

#endif
