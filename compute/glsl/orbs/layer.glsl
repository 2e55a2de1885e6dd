// The picture that shading makes, and the list of its pixels that lie on edges.

#ifndef ORBS_LAYER
#define ORBS_LAYER

#include "frame/view.glsl"

const uint SAMPLES = 4u;
const float EVERY_SAMPLE = 15.0;
const uint EDGES_PER_WORKGROUP = 32u;

layout(set = 2, binding = 1) uniform texture2D hit_depth;
layout(set = 2, binding = 3, r32f) writeonly uniform image2D layer_depth;
// Alpha has a bit for each covered sample.
layout(set = 2, binding = 4, rgba16f) writeonly uniform image2D layer_color;

float depth_at(ivec2 pixel) { return texelFetch(hit_depth, clamp(pixel, ivec2(0), ivec2(view.size) - 1), 0).r; }

// To the left, above, to the right and below.
vec4 depths_beside(ivec2 pixel) {
    const ivec2 STEP = ivec2(1, 0);
    return vec4(depth_at(pixel - STEP), depth_at(pixel - STEP.yx), depth_at(pixel + STEP), depth_at(pixel + STEP.yx));
}

#endif
