// What a deferred draw has left in each sample, and the tiles of the picture that have any.

#ifndef FRAME_RECORDS
#define FRAME_RECORDS

#include "frame/view.glsl"

const uvec2 TILE = uvec2(16u, 8u);
// A dispatch takes the listed tiles in rows of this many.
const uint TILES_IN_ROW = 64u;

layout(local_size_x = TILE.x, local_size_y = TILE.y) in;

#ifdef MSAA
const int SAMPLES = 4;
layout(set = 2, binding = 0) uniform texture2DMS records;
#else
const int SAMPLES = 1;
layout(set = 2, binding = 0) uniform texture2D records;
#endif
layout(set = 2, binding = 2, rgba32f) writeonly uniform image2D overlay;

#endif
