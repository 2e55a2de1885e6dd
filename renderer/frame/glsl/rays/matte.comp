// For compositing: whether each pixel shows anything, whether that is a liquid, and how many pixels it has moved.

#include "rays/earlier.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0) uniform texture2D first_normal;
// With what was drawn over the rays' picture.
layout(set = 1, binding = 1) uniform texture2D whole_depth;
layout(set = 1, binding = 2, rgba16f) writeonly uniform image2D matte;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 clip = earlier_place(pixel, pixel);
    vec2 motion = clamp((pixel_uv(pixel) - 0.5 - 0.5 * clip.xy / max(clip.w, 1e-6)) * view.size, -NOTHING_HALF, NOTHING_HALF);
    imageStore(matte, pixel, vec4(float(texelFetch(whole_depth, pixel, 0).r < NOTHING), texelFetch(first_normal, pixel, 0).a, motion));
}
