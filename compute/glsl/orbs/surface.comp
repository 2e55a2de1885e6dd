// Finds the first surface through each pixel's centre.

#include "orbs/primary.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 1, r32f) writeonly uniform image2D hit_depth;
// Alpha is 1 where the surface is seen from inside.
layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D hit_normal;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    Sight sight = sight_through(pixel_uv(pixel));
    bool inside;
    float t = first_sighting(sight, 0.0, MISS, inside);
    imageStore(hit_depth, pixel, vec4(depth_along(sight, t)));
    imageStore(hit_normal, pixel, t < MISS ? vec4(spot_at(point_on(sight.ray, t)).normal, float(inside)) : vec4(0.0));
}
