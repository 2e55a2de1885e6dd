// Turns each mode to its phase, and transforms one column of one layer (after Tessendorf 2001).
// Two real fields share a complex number, as its two parts. With FOLDS the one layer holds two cascades' folds.

#include "sea/fft.glsl"

// In radians. A crest breaks on its front, so the fold runs this far ahead of it.
const float FOLD_LEAD = 0.5;

layout(binding = 0) uniform Modes {
    uint clock;         // how much of the cycle has gone by, in 2^-32
    float tile_width;
    float chop;
    float passage;      // from the earlier amplitudes to the later
};
// Each mode's phase at the start in 2^-32 turns, and its turns in a cycle. Their product with the clock wraps exactly.
layout(binding = 1) readonly buffer Rhythms { uvec2 rhythms[]; };
layout(binding = 2) readonly buffer Earlier { float earlier[]; };
layout(binding = 3) readonly buffer Later { float later[]; };
layout(binding = 4) writeonly buffer Halfway { vec4 halfway[]; };

// One travelling wave, at the middle of the first texel.
vec2 mode_at(int cascade, ivec2 cycles, float lead) {
    int reach = reach_of(cascade);
    int index = cascade * (2 * REACH + 1) * (2 * REACH + 1) + (cycles.y + reach) * (2 * reach + 1) + cycles.x + reach;
    float turns = float(int(rhythms[index].x - rhythms[index].y * clock)) / 4294967296.0;
    return mix(earlier[index], later[index], passage) * turned_by(TAU * (turns + 0.5 * float(cycles.x + cycles.y) / float(SIDE)) - lead);
}

// The height's coefficient: of a wave and the one that runs against it.
vec2 height_at(int cascade, ivec2 cycles, float lead) {
    vec2 angle = PI * max(abs(vec2(cycles)), 0.01) / float(SIDE), kept = 1.0 - angle * angle / 6.0;
    // It makes up for what linear filtering takes from the surface.
    float gain = cascade < MOVING ? 0.5 / square(kept.x * kept.y) : 0.5;
    return gain * (mode_at(cascade, cycles, lead) + mode_at(cascade, -cycles, lead) * vec2(1.0, -1.0));
}

// In radians a metre, along the world's x and z.
vec2 wave_vector(int cascade, ivec2 cycles) {
    vec2 wave = TAU / tile_width * vec2(cycles);
    for (int finer = 0; finer < cascade; finer++) wave = times(wave, TWIST * vec2(1.0, -1.0));
    return wave;
}

vec4 coefficients(int layer, ivec2 cycles) {
    if (abs(cycles.y) > reach_of(layer)) return vec4(0.0);
#ifdef FOLDS
    vec2 first = length(wave_vector(0, cycles)) * height_at(0, cycles, FOLD_LEAD);
    vec2 second = length(wave_vector(1, cycles)) * height_at(1, cycles, FOLD_LEAD);
    return vec4(first + times(second, vec2(0.0, 1.0)), 0.0, 0.0);
#else
    int cascade = cascade_of(layer);
    vec2 wave = wave_vector(cascade, cycles), sway = cascade < MOVING ? chop * wave / max(length(wave), 1e-9) : vec2(0.0);
    vec4 factors = layer < CASCADES ? vec4(-wave.y, wave.x, -sway.y * wave.y, 0.0) : vec4(0.0, sway.x + 1.0, 0.0, sway.y - sway.x * wave.x);
    return times(factors, height_at(cascade, cycles, 0.0));
#endif
}

void main() {
    int layer = int(gl_WorkGroupID.z), column = int(gl_WorkGroupID.y) - MOST_REACH, own = int(gl_LocalInvocationID.x);
    if (abs(column) > reach_of(layer)) return;
    mat4 items;
    for (int item = 0; item < 4; item++) items[item] = coefficients(layer, ivec2(column, cycles_of(own + item * QUARTER)));
    items = transformed(items);
    for (int item = 0; item < 4; item++) halfway[halfway_index(layer, own + item * QUARTER, column)] = items[item];
}
