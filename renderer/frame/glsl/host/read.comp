// Copies a host's colour and depth, so that its own images can be drawn into later, and makes that depth linear.

#include "host/depth.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 1) uniform texture2D host_color;
layout(set = 1, binding = 2) uniform texture2D host_depth;
layout(set = 1, binding = 3, rgba16f) writeonly uniform image2D color;
layout(set = 1, binding = 4, r32f) writeonly uniform image2D depth;
layout(set = 1, binding = 5, r32f) writeonly uniform image2D device_depths;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    float stored = texelFetch(host_depth, pixel, 0).r;
    imageStore(color, pixel, texelFetch(host_color, pixel, 0));
    imageStore(depth, pixel, vec4(from_host(stored)));
    imageStore(device_depths, pixel, vec4(stored));
}
