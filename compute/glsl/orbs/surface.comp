// Finds the first surface through each pixel's centre.

#include "orbs/primary.glsl"
#ifdef TILED
#include "orbs/tile_search.glsl"
#endif

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 1, r32f) writeonly uniform image2D hit_depth;
// Alpha is 1 where the surface is seen from inside.
layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D hit_normal;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
#ifdef TILED
    Listing list = sort_list(pixel / TILE_SIDE);
#endif
    if (!is_in_view(pixel)) return;
    Sight sight = sight_through(pixel_uv(pixel));
    bool inside = false;
#ifdef TILED
    float t = search_list(list, sight);
    if (t == MISS && list.end < NOTHING) t = first_sighting(sight, distance_to_depth(sight, list.end), MISS, inside);
#else
    float t = first_sighting(sight, 0.0, MISS, inside);
#endif
    imageStore(hit_depth, pixel, vec4(depth_along(sight, t)));
    imageStore(hit_normal, pixel, t < MISS ? vec4(spot_at(point_on(sight.ray, t)).normal, float(inside)) : vec4(0.0));
}
