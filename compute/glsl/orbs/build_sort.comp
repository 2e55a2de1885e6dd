// Sorts the orbs' numbers by home. It goes over them SWEEPS times, each for a part of the homes that fits a GPU's cache.

#include "graph/items.glsl"
#include "orbs/homes.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

// The start of each home's run, which this moves on to its end.
layout(set = 1, binding = 9) buffer Ends { uint home_ends[]; };
layout(set = 1, binding = 10) writeonly buffer Origins { uint origins[]; };
layout(set = 1, binding = 11) readonly buffer Homes { uint homes[]; };

// Homes take turns in stripes of this many, so that each sweep has as many orbs wherever they lie.
const uint STRIPE = 4096u;

void main() {
    if (orb_count == 0u) return;
    uint sweep = item_index(THREADS) / orb_count, index = item_index(THREADS) - sweep * orb_count;
    uint home = homes[index];
    if (home != NO_HOME && home / STRIPE % SWEEPS == sweep) origins[atomicAdd(home_ends[home], 1u)] = index;
}
