// Notes each sample's depth before a deferred draw, for `frame/records.glsl`.

#include "frame/depth_samples.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 6, rgba32f) writeonly uniform image2D depths_before;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_in_view(pixel)) imageStore(depths_before, pixel, device_depths(pixel));
}
