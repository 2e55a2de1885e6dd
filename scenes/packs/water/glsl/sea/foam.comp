// The foam of a frame, as amounts that can be averaged: dense cover, the cover of lace, and bubbles under both.

#include "sea/folding.glsl"

layout(binding = 3) readonly buffer Memory { uint memory[]; };
layout(binding = 4, rgba16f) writeonly uniform image2DArray map;

void main() {
    vec2 strengths = strengths_now(memory[own_index()]);
    vec2 covers = clamp(COVERS * strengths, 0.0, 1.0);
    // Bubbles lie wider than the foam, and rise out within a few seconds.
    float bubbles = ramp(FORGOTTEN.x + 0.3, 0.6, strengths.x) + 0.5 * ramp(FORGOTTEN.y, 0.7, strengths.y);
    imageStore(map, ivec3(gl_GlobalInvocationID.xy, 0), vec4(covers.x, max(covers.y - covers.x, 0.0), bubbles / 1.5, 0.0));
}
