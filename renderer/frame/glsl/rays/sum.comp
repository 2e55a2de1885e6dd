// Sums the light of each pixel's path and its branches, and takes the mean with an edge's spare paths.

#define PATHS_ACCESS readonly

#include "frame/color.glsl"
#include "rays/edges.glsl"
#include "rays/path.glsl"

layout(set = 2, binding = 1, rgba16f) writeonly uniform image2D result;

// Alpha is 0 for an authored colour.
vec4 light_of(uint trunk) {
    uint flags = restored(paths[trunk]).flags;
    vec3 sum = vec3(0.0);
    for (uint branch = 0u; branch <= (flags & BRANCH_COUNT); branch++) sum += paths[trunk + branch * leg.trunk_count].light_and_level.rgb;
    // Written this way round, a NaN comes out black and does not spoil the mean.
    return vec4(mix(vec3(0.0), min(sum, MAX_RADIANCE), greaterThan(sum, vec3(0.0))), float((flags & IS_AUTHORED) == 0u));
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= leg.path_count || !is_in_grid(place_of(slot))) return;
    vec4 mean = light_of(slot);
#ifdef EDGES
    uint place = edge_places[slot], spares = place == NO_SLOT ? 0u : spares_per_edge();
    for (uint spare = 0u; spare < spares; spare++) mean += light_of(leg.path_count + place * spares + spare);
    mean /= float(1u + spares);
#endif
    imageStore(result, place_of(slot), mean);
}
