// How much of the sun reaches a point.

#ifndef FRAME_SHADOW
#define FRAME_SHADOW

#include "frame/view.glsl"

const int SHADOW_TAPS = 10;
const float SHADOW_RADIUS = 2.2;   // texels
const int TRANSMITTANCE_TAPS = 14;
const float TRANSMITTANCE_RADIUS = 3.0;   // texels
const float GOLDEN_ANGLE = 2.39996323;

// Evenly over the unit disc.
vec2 disc_tap(int tap, int taps) {
    float angle = GOLDEN_ANGLE * float(tap);
    return sqrt((float(tap) + 0.5) / float(taps)) * vec2(cos(angle), sin(angle));
}

#ifdef ENGINE
#include "port/shadow_layers.glsl"
#else
// From 0 in the shadow of a mesh to 1. `softness` widens the penumbra; 1 suits a solid surface.
float sun_past_solids(vec3 position, vec3 normal, float softness) {
    if (light.shadow_texel == 0.0) return 1.0;
    // Lifting the point by the filter's width keeps a surface from shadowing itself.
    vec3 lifted = position + light.shadow_texel * (1.2 * SHADOW_RADIUS * normal + light.sun_direction);
    vec3 clip = (light.shadow_projection * vec4(lifted, 1.0)).xyz;
    float covered = ramp(1.0, 0.9, max(abs(clip.x), abs(clip.y)));
    if (covered <= 0.0) return 1.0;

    float radius = softness * SHADOW_RADIUS / float(textureSize(shadow_map, 0).x);
    float visible = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        vec2 uv = 0.5 + 0.5 * clip.xy + radius * disc_tap(tap, SHADOW_TAPS);
        visible += textureLod(sampler2DShadow(shadow_map, shadow_compare), vec3(uv, max(clip.z, 0.0)), 0.0);
    }
    return mix(1.0, visible / float(SHADOW_TAPS), covered);
}
#endif

// What traced objects let through.
vec3 sun_transmittance(vec3 position) {
#ifdef NO_TRANSMITTANCE
    return vec3(1.0);
#else
    vec3 place = (light.transmittance_projection * vec4(position, 1.0)).xyz;
    if (max(abs(place.x), abs(place.y)) >= 1.0) return vec3(1.0);
    float radius = TRANSMITTANCE_RADIUS / float(textureSize(transmittance_map, 0).x);
    vec3 through = vec3(0.0);
    for (int tap = 0; tap < TRANSMITTANCE_TAPS; tap++) {
        vec2 uv = 0.5 + 0.5 * place.xy + radius * disc_tap(tap, TRANSMITTANCE_TAPS);
        vec4 texel = textureLod(sampler2D(transmittance_map, linear_clamp), uv, 0.0);
        through += place.z > texel.a ? texel.rgb : vec3(1.0);
    }
    return through / float(TRANSMITTANCE_TAPS);
#endif
}

// The sun's light at a point, after every shadow.
vec3 sunlight_at(vec3 position, vec3 normal, float softness) {
    return light.sun_color * sun_past_solids(position, normal, softness) * sun_transmittance(position);
}

#endif
