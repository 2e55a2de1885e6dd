// The second pass of the build: gives each slot room for its orbs. Runs need no order, so there is no global scan.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/grid.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

shared uint group_total;
shared uint group_start;

void main() {
    uint slot = item_index(THREADS);
    if (gl_LocalInvocationIndex == 0u) group_total = 0u;
    barrier();

    uint count = slot <= slot_mask ? slots[slot].count : 0u;
    uint offset = count > 0u ? atomicAdd(group_total, count) : 0u;
    barrier();

    if (gl_LocalInvocationIndex == 0u && group_total > 0u) group_start = atomicAdd(summary.entry_count, group_total);
    barrier();

    // Scattering moves this on from the run's start to its end.
    if (count > 0u) slots[slot].end = group_start + offset;
}
