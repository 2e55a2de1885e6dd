// How much of the sun reaches a point.

#ifndef FRAME_SHADOW
#define FRAME_SHADOW

#include "frame/view.glsl"

const int SHADOW_TAPS = 10;
const float SHADOW_RADIUS = 2.2;   // texels
const float GOLDEN_ANGLE = 2.39996323;

// From 0 in shadow to 1. `softness` widens the penumbra; 1 suits a solid surface.
float sun_visibility(vec3 position, vec3 normal, float softness) {
    if (light.shadow_texel == 0.0) return 1.0;
    // Lifting the point by the filter's width keeps a surface from shadowing itself.
    vec3 lifted = position + light.shadow_texel * (1.2 * SHADOW_RADIUS * normal + light.sun_direction);
    vec3 clip = (light.shadow_projection * vec4(lifted, 1.0)).xyz;
    float covered = ramp(1.0, 0.9, max(abs(clip.x), abs(clip.y)));
    if (covered <= 0.0) return 1.0;

    float radius = softness * SHADOW_RADIUS / float(textureSize(shadow_map, 0).x);
    float visible = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float angle = GOLDEN_ANGLE * float(tap);
        vec2 offset = radius * sqrt((float(tap) + 0.5) / float(SHADOW_TAPS)) * vec2(cos(angle), sin(angle));
        visible += textureLod(sampler2DShadow(shadow_map, shadow_compare), vec3(0.5 + 0.5 * clip.xy + offset, max(clip.z, 0.0)), 0.0);
    }
    return mix(1.0, visible / float(SHADOW_TAPS), covered);
}

#endif
