// Makes bindings 5 and 6, or a reflection, from an engine's colour and depth.

#include "frame/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0) uniform Source {
    vec4 to_depth;      // the rows of the inverse projection that give depth...
    vec4 to_weight;     // ...and what divides it
    int samples;
    bool is_turned;     // from left to right, as a camera sees what lies in a mirror
};
layout(set = 1, binding = 1) uniform texture2D source_color;
#ifdef MSAA
layout(set = 1, binding = 2) uniform texture2DMS source_depth;
#else
layout(set = 1, binding = 2) uniform texture2D source_depth;
#endif
layout(set = 1, binding = 3, r32f) writeonly uniform image2D depth_capture;
layout(set = 1, binding = 4, rgba16f) writeonly uniform image2D color_capture;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), source = pixel + ivec2(view.corner);
    if (!is_in_view(pixel)) return;
    float nearest = NOTHING_HALF, farthest = 0.0;
    for (int index = 0; index < samples; index++) {
        vec4 clip = vec4((2.0 * pixel_uv(pixel) - 1.0) * vec2(1.0, -1.0), texelFetch(source_depth, source, index).r, 1.0);
        float depth = clip.z == view.far_device_depth ? NOTHING : dot(to_depth, clip) / dot(to_weight, clip);
        nearest = min(nearest, depth);
        farthest = max(farthest, depth);
    }
    if (is_turned) pixel.x = int(view.size.x) - 1 - pixel.x;
    imageStore(depth_capture, pixel, vec4(farthest));
    imageStore(color_capture, pixel, vec4(texelFetch(source_color, source, 0).rgb, nearest));
}
