// The frame of a material's deferred shader. Include this, keep the material's set 1, and define `shade_record`.
//
// A fragment shader runs for each triangle in a pixel, and for the rest of each quad. So where triangles are small,
// a thin one only writes a record, and this shades it.

#ifndef FRAME_DEFERRED
#define FRAME_DEFERRED

#include "frame/overlay.glsl"
#include "frame/records.glsl"

// Linear light, and opacity. A record's x is the depth at the pixel's centre, of either sign. The rest is its own.
vec4 shade_record(vec2 pixel, vec4 record);

// Samples whose depths differ by more than this factor show two surfaces, as at a crest.
const float APART = 1.04;

layout(set = 2, binding = 0) uniform SAMPLED_TEXTURE records;
layout(set = 2, binding = 1) uniform Object { float lit_share; } object;
layout(set = 2, binding = 3) readonly buffer Head {
    uint workgroups[3];
    uint count;
} head;
layout(set = 2, binding = 4) readonly buffer Tiles { uint tiles[]; };

void main() {
    uint place = gl_WorkGroupID.x + TILES_IN_ROW * gl_WorkGroupID.y;
    if (place >= head.count) return;
    ivec2 pixel = ivec2(TILE * uvec2(tiles[place] & 0xffffu, tiles[place] >> 16u) + gl_LocalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 nearest = vec4(NOTHING), farthest = vec4(0.0), depths = vec4(0.0);
    int covered = covered_at(pixel);
    for (int index = 0; index < SAMPLES; index++) {
        if ((covered >> index & 1) == 0) continue;
        vec4 record = texelFetch(records, pixel, index);
        depths[index] = abs(record.x);
        if (depths[index] < abs(nearest.x)) nearest = record;
        if (depths[index] > abs(farthest.x)) farthest = record;
    }
    // All its samples get the mean of the two, which resolves to the same.
    float far_share = dot(step(APART * abs(nearest.x), depths), vec4(1.0)) / float(max(bitCount(covered), 1));
    vec4 sum = vec4(0.0);
    for (int left = covered == 0 ? 0 : far_share > 0.0 ? 2 : 1; left > 0; left--) {
        vec4 shaded = shade_record(vec2(pixel) + 0.5, left == 1 ? nearest : farthest);
        sum += (left == 1 ? 1.0 - far_share : far_share) * vec4(shaded.rgb, 1.0) * saturate(shaded.a);
    }
    imageStore(overlay, pixel, stored(Overlay(sum.rgb, sum.a, object.lit_share, covered)));
}

#endif
