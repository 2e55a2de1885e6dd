// The depth target that a deferred draw goes into.

#ifndef FRAME_DEPTH_SAMPLES
#define FRAME_DEPTH_SAMPLES

#include "frame/view.glsl"

#ifdef MSAA
const int SAMPLES = 4;
#define SAMPLED_TEXTURE texture2DMS
#else
const int SAMPLES = 1;
#define SAMPLED_TEXTURE texture2D
#endif
layout(set = 2, binding = 5) uniform SAMPLED_TEXTURE depth_samples;

vec4 device_depths(ivec2 pixel) {
    vec4 depths = vec4(0.0);
    for (int index = 0; index < SAMPLES; index++) depths[index] = texelFetch(depth_samples, pixel, index).r;
    return depths;
}

#endif
