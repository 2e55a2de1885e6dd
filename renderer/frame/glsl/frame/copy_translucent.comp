// The translucent capture: light times opacity, and opacity. With DEPTH, the nearest sample's depth instead.

#include "frame/samples.glsl"

#ifdef DEPTH
layout(set = 2, binding = 2, r32f) writeonly uniform image2D result;
#else
layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D result;
#endif

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
#ifdef DEPTH
    vec4 found = vec4(NOTHING);
    for (int index = 0; index < SAMPLES; index++) found = min(found, sample_depth(pixel, index));
#else
    vec4 found = vec4(0.0);
    for (int index = 0; index < SAMPLES; index++) found += sample_color(pixel, index) / float(SAMPLES);
#endif
    imageStore(result, pixel, found);
}
