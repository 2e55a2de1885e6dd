// The picture that shading makes, and the list of its pixels that lie on edges.

#ifndef ORBS_LAYER
#define ORBS_LAYER

const uint SAMPLES = 4u;
const float EVERY_SAMPLE = 15.0;
const uint EDGES_PER_WORKGROUP = 16u;

layout(set = 2, binding = 3, r32f) writeonly uniform image2D layer_depth;
// Alpha has a bit for each covered sample.
layout(set = 2, binding = 4, rgba16f) writeonly uniform image2D layer_color;

#endif
