// The colour capture. Alpha is the nearest sample's depth, which tells whether any of the colour is foreground.

#include "frame/samples.glsl"

layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 sum = vec4(0.0);
    float nearest = NOTHING_HALF;
    for (int index = 0; index < SAMPLES; index++) {
        vec4 color = sample_color(pixel, index);
        sum += vec4(color.rgb, 1.0) * sample_weight(color);
        nearest = min(nearest, sample_depth(pixel, index));
    }
    imageStore(result, pixel, vec4(sum.rgb / sum.w, nearest));
}
