// Splats each orb over the tiles that it reaches. It runs twice: to find their fronts, and then with LIST to fill them.

#define TILE_ACCESS
#include "graph/items.glsl"
#include "orbs/tiles.glsl"

const uint THREADS = 128u;
layout(local_size_x = THREADS) in;

layout(set = 2, binding = 13) writeonly buffer Lists { uint lists[]; };

const int MAX_TILES_PER_THREAD = 48;

// `least_depth` bounds the orb's front in any tile, and settles most without the exact test.
void splat(ivec2 tile, uint orb, vec4 sphere, float least_depth) {
    uint index = index_of(tile);
    float tile_front = depth_for(tiling.tiles[index].front);
#ifdef LIST
    float end = window_end(tile_front);
    if (least_depth >= end && (tiling.tiles[index].count & HAS_MORE) != 0u) return;
    float front = front_in(tile, sphere);
    if (front < end) {
        uint place = atomicAdd(tiling.tiles[index].count, 1u) & ~HAS_MORE;
        if (place < TILE_ROOM) lists[TILE_ROOM * index + place] = orb;
    } else if (front < NOTHING) {
        atomicOr(tiling.tiles[index].count, HAS_MORE);
    }
#else
    if (least_depth >= tile_front) return;
    float front = front_in(tile, sphere);
    if (front < tile_front) atomicMax(tiling.tiles[index].front, nearness(front));
#endif
}

void main() {
    uint orb = item_index(THREADS) / threads_per_orb, lane = item_index(THREADS) % threads_per_orb;
    if (orb >= splatted_count() || !is_listed(splatted(orb))) return;
    vec4 sphere = splatted(orb);
    vec3 center = sphere.xyz + group_origin - view.eye;
    float reach = reach_of(sphere);
    vec2 depths = dot(center, view.forward) + vec2(-reach, reach);
    if (depths.y < view.near) return;

    // The tiles under the box that holds its reach.
    vec2 per_metre = inversesqrt(vec2(length_squared(view.right), length_squared(view.down)));
    vec2 across = vec2(dot(center, view.right), dot(center, view.down)) * per_metre;
    vec2 scales = view.orthographic ? vec2(1.0) : 1.0 / max(depths, view.near);
    vec2 low = (across - reach) * per_metre, high = (across + reach) * per_metre, halves = 0.5 * view.size / float(TILE_SIDE);
    ivec2 least = ivec2(clamp(halves * (1.0 + min(low * scales.x, low * scales.y)), vec2(0.0), vec2(tile_counts())));
    ivec2 size = ivec2(ceil(clamp(halves * (1.0 + max(high * scales.x, high * scales.y)), vec2(0.0), vec2(tile_counts())))) - least;

    if (size.x * size.y > MAX_TILES_PER_THREAD * int(threads_per_orb)) {
        if (nearness(depths.x) > tiling.unlisted_from) atomicMax(tiling.unlisted_from, nearness(depths.x));
        return;
    }
    for (int place = int(lane); place < size.x * size.y; place += int(threads_per_orb)) {
        int row = int((float(place) + 0.5) / float(size.x));
        splat(least + ivec2(place - row * size.x, row), orb, sphere, depths.x);
    }
}
