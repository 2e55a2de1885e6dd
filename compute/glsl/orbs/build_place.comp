// The second pass of the build: gives each slot, or with HOMES each home, room for its orbs.
// Runs need no order, so there is no global scan.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/grid.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

#ifdef HOMES
layout(set = 1, binding = 9) readonly buffer Counts { uint home_counts[]; };
layout(set = 1, binding = 10) writeonly buffer Ends { uint home_ends[]; };
#define COUNT(slot) home_counts[slot]
#define END(slot) home_ends[slot]
#define TOTAL summary.sorted_count
#else
#define COUNT(slot) slots[slot].count
#define END(slot) slots[slot].end
#define TOTAL summary.entry_count
#endif

shared uint group_total;
shared uint group_start;

void main() {
    uint slot = item_index(THREADS);
    if (gl_LocalInvocationIndex == 0u) group_total = 0u;
    barrier();

    uint count = slot <= slot_mask ? COUNT(slot) : 0u;
    uint offset = count > 0u ? atomicAdd(group_total, count) : 0u;
    barrier();

    if (gl_LocalInvocationIndex == 0u && group_total > 0u) group_start = atomicAdd(TOTAL, group_total);
    barrier();

    // Scattering moves this on from the run's start to its end.
    if (count > 0u) END(slot) = group_start + offset;
}
