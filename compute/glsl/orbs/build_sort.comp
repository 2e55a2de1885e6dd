// Before the build of a large group: sorts the orbs into bins of neighbouring slots, so that the build's scattered
// writes fall close together and stay in the GPU's cache. It runs twice, to count and then with SCATTER to copy.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/grid.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

layout(set = 1, binding = 7) writeonly buffer Sorted { vec4 sorted[]; };
layout(set = 1, binding = 8) writeonly buffer Origins { uint origins[]; };
// Here `slots` holds the bins.
layout(set = 1, binding = 9) uniform Sort { uint bin_shift; };

void main() {
    uint index = item_index(THREADS);
    if (index >= orb_count) return;
    vec4 sphere = spheres[index];
    uint bin = slot_of(0, ivec3(floor(sphere.xyz * inverse_cell_size))) >> bin_shift;
#ifdef SCATTER
    uint place = atomicAdd(slots[bin].end, 1u);
    sorted[place] = sphere;
#ifdef NUMBERED
    origins[place] = index;
#endif
#else
    atomicAdd(slots[bin].count, 1u);
#endif
}
