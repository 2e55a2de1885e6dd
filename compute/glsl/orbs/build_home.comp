// Sorts the orbs' numbers by home. It runs twice: to count them, and then with SCATTER to put them in order.

#include "graph/items.glsl"
#include "orbs/homes.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

// Each home's count, or the end of its run.
layout(set = 1, binding = 9) buffer Tallies { uint tallies[]; };
layout(set = 1, binding = 10) writeonly buffer Origins { uint origins[]; };

void main() {
    uint index = item_index(THREADS);
    if (index >= orb_count || !is_listed(spheres[index])) return;
    uint place = atomicAdd(tallies[home_of(spheres[index])], 1u);
#ifdef SCATTER
    origins[place] = index;
#endif
}
