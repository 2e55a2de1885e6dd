// What a deferred draw has left in each sample, and the tiles of the picture that have any.
//
// The records are not cleared, which can take longer than drawing them. A sample has one if its depth has changed.

#ifndef FRAME_RECORDS
#define FRAME_RECORDS

#include "frame/depth_samples.glsl"

const uvec2 TILE = uvec2(16u, 8u);
// A dispatch takes the listed tiles in rows of this many.
const uint TILES_IN_ROW = 64u;

layout(local_size_x = TILE.x, local_size_y = TILE.y) in;

layout(set = 2, binding = 2, rgba32f) writeonly uniform image2D overlay;
layout(set = 2, binding = 6) uniform texture2D depths_before;

// A bit for each sample that has a record.
int covered_at(ivec2 pixel) {
    return int(dot(vec4(notEqual(device_depths(pixel), texelFetch(depths_before, pixel, 0))), vec4(1.0, 2.0, 4.0, 8.0)));
}

#endif
