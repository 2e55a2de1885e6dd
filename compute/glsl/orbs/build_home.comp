// Notes each orb's home, and counts each home's orbs.

#include "graph/items.glsl"
#include "orbs/homes.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

layout(set = 1, binding = 9) buffer Counts { uint home_counts[]; };
layout(set = 1, binding = 10) writeonly buffer Homes { uint homes[]; };

void main() {
    uint index = item_index(THREADS);
    if (index >= orb_count) return;
    uint home = is_listed(spheres[index]) ? home_of(spheres[index]) : NO_HOME;
    homes[index] = home;
    if (home != NO_HOME) atomicAdd(home_counts[home], 1u);
}
