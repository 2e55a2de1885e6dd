// The last pass of a large group's build: each slot copies its orbs from the eight homes beside it, with a thread for each.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/homes.glsl"

const uint THREADS = 256u;
const uint CORNERS = 8u;
layout(local_size_x = THREADS) in;

layout(set = 1, binding = 7) writeonly buffer Entries { vec4 entries[]; };
layout(set = 1, binding = 8) writeonly buffer Numbers { uint numbers[]; };
layout(set = 1, binding = 9) readonly buffer Counts { uint home_counts[]; };
layout(set = 1, binding = 10) readonly buffer Ends { uint home_ends[]; };
// For each sorted orb: its number, and a bit for each of the eight cells that it touches.
layout(set = 1, binding = 11) readonly buffer Tags { uvec2 tags[]; };

shared uint slot_counts[THREADS / CORNERS];
shared uint slot_starts[THREADS / CORNERS];
shared uint group_total;
shared uint group_start;

void main() {
    uint slot = item_index(THREADS) / CORNERS, own = gl_LocalInvocationIndex / CORNERS, corner = gl_LocalInvocationIndex % CORNERS;
    if (corner == 0u) slot_counts[own] = 0u;
    if (gl_LocalInvocationIndex == 0u) group_total = 0u;
    uint home = home_beside(slot, int(corner)), size = slot <= slot_mask ? home_counts[home] : 0u;
    uint end = size > 0u ? home_ends[home] : 0u, count = 0u;
    for (uint orb = end - size; orb < end; orb++) count += (tags[orb].y >> corner) & 1u;
    barrier();

    uint entry = count > 0u ? atomicAdd(slot_counts[own], count) : 0u;
    barrier();
    if (corner == 0u) slot_starts[own] = slot_counts[own] > 0u ? atomicAdd(group_total, slot_counts[own]) : 0u;
    barrier();
    if (gl_LocalInvocationIndex == 0u) group_start = group_total > 0u ? atomicAdd(summary.entry_count, group_total) : 0u;
    barrier();

    if (corner == 0u && slot_counts[own] > 0u) slots[slot] = Slot(slot_counts[own], group_start + slot_starts[own] + slot_counts[own]);
    entry += group_start + slot_starts[own];
    for (uint orb = end - size; orb < end; orb++) {
        if (((tags[orb].y >> corner) & 1u) == 0u) continue;
        entries[entry] = spheres[orb];
#ifdef NUMBERED
        numbers[entry] = tags[orb].x;
#endif
        entry++;
    }
}
