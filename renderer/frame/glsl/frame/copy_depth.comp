// The depth capture. It takes the farthest sample: that is the one a later draw can still cover.

#include "frame/samples.glsl"

layout(set = 2, binding = 2, r32f) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    float farthest = 0.0;
    for (int index = 0; index < SAMPLES; index++) farthest = max(farthest, sample_depth(pixel, index));
    imageStore(result, pixel, vec4(farthest));
}
