// Adds each orb's outline to its voxel of `orbs/haze.glsl`.

#include "graph/items.glsl"
#include "orbs/haze_grid.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

layout(set = 1, binding = 11) buffer Tallies { uint tallies[]; };

void main() {
    uint orb = item_index(THREADS);
    if (orb >= orb_count) return;
    vec4 sphere = spheres[orb];
    vec3 place = (sphere.xyz - haze_corner) / haze_voxel;
    if (sphere.w <= 0.0 || any(lessThan(place, vec3(0.0))) || any(greaterThanEqual(place, vec3(haze_size)))) return;
    atomicAdd(tallies[tally_of(uvec3(place))], uint(TYPICAL_TALLY * square(min(sphere.w, haze_voxel) / typical_radius) + 0.5));
}
