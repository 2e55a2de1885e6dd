// Descriptor set 2 of a compute pass that reads a view's targets, with or without MSAA.

#ifndef FRAME_SAMPLES
#define FRAME_SAMPLES

#include "frame/view.glsl"
#ifdef OVERLAY
#include "frame/overlay.glsl"
#endif

layout(local_size_x = 8, local_size_y = 8) in;

// The last argument of texelFetch is a sample for the first pair, and level 0 for the second.
#ifdef MSAA
const int SAMPLES = 4;
layout(set = 2, binding = 0) uniform texture2DMS color_samples;
layout(set = 2, binding = 1) uniform texture2DMS depth_samples;
#else
const int SAMPLES = 1;
layout(set = 2, binding = 0) uniform texture2D color_samples;
layout(set = 2, binding = 1) uniform texture2D depth_samples;
#endif

#ifdef OVERLAY
layout(set = 2, binding = 7) uniform texture2D overlay;

vec4 sample_color(ivec2 pixel, int index) {
    Overlay over = overlay_in(texelFetch(overlay, pixel, 0));
    if ((over.covered >> index & 1) == 0) return texelFetch(color_samples, pixel, index);
    vec4 own = vec4(over.light, over.opacity * over.lit_share);
    return over.opacity < 1.0 ? own + (1.0 - over.opacity) * texelFetch(color_samples, pixel, index) : own;
}
#else
vec4 sample_color(ivec2 pixel, int index) { return texelFetch(color_samples, pixel, index); }
#endif
#ifdef RESOLVED
// After another medium, the samples are its result and the depth capture.
float sample_depth(ivec2 pixel, int index) { return texelFetch(depth_samples, pixel, index).r; }
#else
float sample_depth(ivec2 pixel, int index) { return linear_depth(texelFetch(depth_samples, pixel, index).r); }
#endif

// Bright samples count for less, as they will after the tone curve. Otherwise their edges would stay jagged.
float sample_weight(vec4 color) { return 1.0 / (1.0 + color.a * max(max_component(color.rgb) - 0.5, 0.0)); }

#endif
