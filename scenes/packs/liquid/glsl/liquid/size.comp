// Sizes the passes over bricks. A coarse level that has outgrown its room is left out, which only slows the solve.

#define CENSUS_ACCESS

#include "liquid/table.glsl"

layout(local_size_x = 1) in;

layout(set = 1, binding = 0) writeonly buffer OverBricks { uvec3 over_bricks; };
layout(set = 1, binding = 1) writeonly buffer OverCoarse { uvec3 over_coarse; };

void main() {
    if (tempo.dt > 0.0) census.bricks[0] += 1u;
    for (uint level = 1u; level < level_count; level++) {
        if (census.bricks[level] > levels[level].w || census.bricks[level - 1u] == 0u) census.bricks[level] = 0u;
    }
    over_bricks = workgroups(census.bricks[0]);
    over_coarse = workgroups(census.bricks[1]);
}
