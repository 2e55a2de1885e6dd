// Shades each pixel from its centre's hit. With ANTIALIAS, pixels on an edge are only listed, for `edges.comp`.

#include "orbs/layer.glsl"
#include "orbs/look.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Orbs with a smaller radius in pixels are all edge. Only their outline against the background is worth more rays.
const float LEAST_RADIUS_FOR_INNER_EDGES = 16.0;
// In voxels. Where one part of a skin hides another, its depth jumps by more than this.
const float LEAST_SKIN_JUMP = 4.0;

layout(set = 2, binding = 2) uniform texture2D hit_normal;

#ifdef ANTIALIAS
layout(set = 2, binding = 5) buffer Queue {
    uint workgroups[3];
    uint count;
} edge_queue;
layout(set = 2, binding = 6) writeonly buffer Edges { uint edges[]; };

bool is_edge(ivec2 pixel, float depth) {
    vec4 beside = depths_beside(pixel);
    float nearest = min(min(depth, beside.w), min_component(beside.xyz));
    float farthest = max(max(depth, beside.w), max_component(beside.xyz));
    if (nearest >= NOTHING || !is_seen(pixel_uv(pixel), nearest)) return false;
    if (farthest >= NOTHING) return true;
    float pixel_size = pixel_size_at(depth);
    vec2 bend = abs(beside.xy + beside.zw - 2.0 * depth);
#ifdef SKIN
    return max(bend.x, bend.y) > max(LEAST_SKIN_JUMP * voxel, 2.0 * pixel_size);
#else
    return typical_radius > LEAST_RADIUS_FOR_INNER_EDGES * pixel_size && max(bend.x, bend.y) > 2.0 * pixel_size;
#endif
}

// Fails if the list is full.
bool list_edge(ivec2 pixel) {
    uint place = atomicAdd(edge_queue.count, 1u);
    if (place >= uint(edges.length())) return false;
    if (place % EDGES_PER_WORKGROUP == 0u) atomicAdd(edge_queue.workgroups[0], 1u);
    edges[place] = uint(pixel.x) | uint(pixel.y) << 16u;
    return true;
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    float depth = texelFetch(hit_depth, pixel, 0).r;
#ifdef ANTIALIAS
    if (is_edge(pixel, depth) && list_edge(pixel)) return;
#endif
    vec4 shaded = vec4(0.0);
    if (is_seen(pixel_uv(pixel), depth)) {
        Sight sight = sight_through(pixel_uv(pixel));
        float t = distance_to_depth(sight, depth);
        vec4 normal = texelFetch(hit_normal, pixel, 0);
#ifdef PLAIN_SPOTS
        Spot spot = plain_spot(normalize(normal.xyz));
#else
        Spot spot = spot_at(point_on(sight.ray, t));
#endif
        shaded = vec4(shade(sight.ray, t, spot, normal.w > 0.5), EVERY_SAMPLE);
    }
    imageStore(layer_depth, pixel, vec4(depth));
    imageStore(layer_color, pixel, shaded);
}
