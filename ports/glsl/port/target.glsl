// Drawing into an engine's target.

#ifndef PORT_TARGET
#define PORT_TARGET

#include "frame/color.glsl"
#include "frame/view.glsl"

// The curve never reaches white, and light that came near would make edges jagged.
const float BRIGHTEST_AUTHORED = 0.98;

// The light that reaches the screen as an authored colour. No engine's target says which pixels are to skip the curve.
vec3 authored(vec3 color) {
    if (!view.has_tone_curve) return color;
    vec3 left = (1.0 - clamp(color, SHOULDER, BRIGHTEST_AUTHORED)) / (1.0 - SHOULDER);
    vec3 over = (sqrt(1.6 / left - 0.6) - 1.0) / 0.8;
    return min(color, SHOULDER) + (1.0 - SHOULDER) * over;
}

// Where a point is in clip space. One past the far plane is put just before it.
vec4 within_range(vec3 position) {
    vec4 clip = view.view_projection * vec4(position, 1.0);
    if (clip.w > 0.0) clip.z = view.far_device_depth == 0.0 ? max(clip.z, 1e-12 * clip.w) : min(clip.z, 0.9999995 * clip.w);
    return clip;
}

#endif
