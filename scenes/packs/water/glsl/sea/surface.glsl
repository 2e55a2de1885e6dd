// The waves of a spectral sea, from its maps. `Sea::wave` is its twin.

#ifndef SEA_SURFACE
#define SEA_SURFACE

#include "frame/view.glsl"
#include "sea/patchwork.glsl"
#include "water/wave.glsl"

// A pixel's long footprint is covered by up to this many samples, the same on every device.
const float MOST_TAPS = 6.0;
// Between two levels, a linear filter is about this much wider than it is asked to be.
const float SHARPNESS = 1.0 / 1.5;
// Short waves steepen by this much for the squeeze of the longer ones under them, so crests are rough and troughs smooth.
const float BUNCHING = 1.8;
// A cascade after the first has nothing left once a sample covers this share of its tile.
const float LOST_FROM = 0.1;

layout(set = 1, binding = 25) uniform texture2DArray sea_maps;

// `width` is the share of the tile that the sample covers.
vec4 sea_texel(int layer, vec2 uv, float width) {
    return textureLod(sampler2DArray(sea_maps, linear_repeat), vec3(uv, layer), log2(max(width * float(textureSize(sea_maps, 0).x), 1.0)));
}

void add_cascade(inout Wave wave, vec4 moved, vec4 sloped, float weight, vec2 gradient) {
    wave.offset += weight * moved.xyz;
    wave.along_x += weight * vec3(moved.w, sloped.x, 0.0) + gradient.x * moved.xyz;
    wave.along_z += weight * vec3(0.0, sloped.y, sloped.z) + gradient.y * moved.xyz;
}

// The particle that rests at a point, as samples `spacing` apart can show it. Each cascade has a gain.
Wave sea_at(vec2 rest, float spacing, vec4 gains) {
    Patchwork patchwork = patchwork_at(rest);
    Wave wave = CALM;
    wave.offset.y = gains.x * waves.set_up;
    for (int showing = 0; showing < patchwork.count; showing++) {
        vec2 uv = uv_in(patchwork, showing);
        float width = spacing / waves.tile_width;
        for (int cascade = 0; cascade < MOVING && width < LOST_FROM; cascade++) {
            vec4 moved = gains[cascade] * sea_texel(CASCADES + cascade, uv, width), sloped = gains[cascade] * sea_texel(cascade, uv, width);
            add_cascade(wave, moved, sloped, weight_in(patchwork, showing), gradient_in(patchwork, showing));
            uv = times(fract(uv), TWIST);
            width *= SHRINKING;
        }
    }
    return wave;
}

// The same for a pixel, with the ripples. The maps hold the slope's square too, so what their filter loses is known
// (Olano and Baker 2010).
Wave sea_seen(vec2 rest, mat2 footprint, vec4 gains) {
    Patchwork patchwork = patchwork_at(rest);
    footprint *= SHARPNESS;
    vec2 longer = (length_squared(footprint[0]) > length_squared(footprint[1]) ? footprint[0] : footprint[1]) / waves.tile_width;
    float long_side = max(length(longer), 1e-12), short_side = abs(determinant(footprint / waves.tile_width)) / long_side;
    float texel = 1.0 / float(textureSize(sea_maps, 0).x);
    Wave wave = CALM;
    wave.offset.y = gains.x * waves.set_up;
    wave.lost_slope = square(gains.w) * waves.finer_slope;
    for (int showing = 0; showing < patchwork.count; showing++) {
        vec2 uv = uv_in(patchwork, showing), along = longer;
        float weight = weight_in(patchwork, showing), scale = 1.0, squeeze = 0.0;
        for (int cascade = 0; cascade < CASCADES; cascade++) {
            float width = max(scale * max(short_side, long_side / MOST_TAPS), texel), lost = waves.cascade_slopes[cascade];
            float bunching = cascade < 2 ? 1.0 : clamp(0.95 + BUNCHING * squeeze, 0.35, 1.5);
            if (width < (cascade == 0 ? 0.5 : LOST_FROM)) {
                int taps = int(clamp(ceil(scale * long_side / width - 0.01), 1.0, MOST_TAPS));
                vec4 sloped = vec4(0.0), moved = vec4(0.0);
                for (int tap = 0; tap < taps; tap++) sloped += sea_texel(cascade, uv + ((float(tap) + 0.5) / float(taps) - 0.5) * along, width) / float(taps);
                if (cascade < MOVING) moved = sea_texel(CASCADES + cascade, uv, max(width, 0.5 * scale * long_side));
                add_cascade(wave, gains[cascade] * moved, gains[cascade] * sloped * vec4(bunching, bunching, 1.0, 1.0), weight, gradient_in(patchwork, showing));
                squeeze -= gains[cascade] * (moved.w + sloped.z);
                lost = mix(max(sloped.w - length_squared(sloped.xy), 0.0), lost, cascade == 0 ? 0.0 : ramp(0.3 * LOST_FROM, LOST_FROM, width));
            }
            wave.lost_slope += square(weight * gains[cascade] * bunching) * lost;
            uv = times(fract(uv), TWIST);
            along = times(along, TWIST);
            scale *= SHRINKING;
        }
    }
    return wave;
}

#endif
