// Sums the light of each pixel's path and its branches.

#define PATHS_ACCESS readonly

#include "frame/color.glsl"
#include "rays/path.glsl"

layout(set = 2, binding = 1, rgba16f) writeonly uniform image2D result;

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= leg.path_count || !is_in_grid(place_of(slot))) return;
    uint flags = paths[slot].flags_and_glint;
    vec3 sum = vec3(0.0);
    for (uint branch = 0u; branch <= (flags & BRANCH_COUNT); branch++) sum += paths[slot + branch * leg.path_count].light;
    // Written this way round, a NaN comes out black and does not spoil the mean.
    sum = mix(vec3(0.0), min(sum, MAX_RADIANCE), greaterThan(sum, vec3(0.0)));
    imageStore(result, place_of(slot), vec4(sum, float((flags & IS_AUTHORED) == 0u)));
}
