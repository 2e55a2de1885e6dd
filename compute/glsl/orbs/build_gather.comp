// The last pass of a large group's build: each slot takes its orbs from the eight homes beside it, with THREADS_PER_SLOT
// sharing those out.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/homes.glsl"

const uint THREADS = 256u;
const uint CORNERS = 8u;
const uint SLOTS = THREADS / THREADS_PER_SLOT;
const uint CORNERS_PER_THREAD = CORNERS / THREADS_PER_SLOT;
layout(local_size_x = THREADS) in;

layout(set = 1, binding = 7) writeonly buffer Entries { vec4 entries[]; };
layout(set = 1, binding = 8) writeonly buffer Numbers { uint numbers[]; };
layout(set = 1, binding = 9) readonly buffer Counts { uint home_counts[]; };
layout(set = 1, binding = 10) readonly buffer Ends { uint home_ends[]; };
// For each sorted orb: its number, and a bit for each of the eight cells that it touches.
layout(set = 1, binding = 11) readonly buffer Tags { uvec2 tags[]; };

// The workgroup's first entries are noted here, and then written side by side, which memory is far quicker at.
const uint NOTE_ROOM = 2048u;
shared uint notes[NOTE_ROOM];
shared uint slot_counts[SLOTS];
shared uint slot_starts[SLOTS];
shared uint group_total;
shared uint group_start;

void enter(uint place, uint orb) {
    entries[group_start + place] = spheres[orb];
#ifdef NUMBERED
    numbers[group_start + place] = tags[orb].x;
#endif
}

bool is_touching(uint orb, uint corner) { return ((tags[orb].y >> corner) & 1u) != 0u; }

void main() {
    uint thread = gl_LocalInvocationIndex, slot = item_index(THREADS) / THREADS_PER_SLOT, own = thread / THREADS_PER_SLOT;
    uint first_corner = thread % THREADS_PER_SLOT * CORNERS_PER_THREAD, count = 0u;
    if (first_corner == 0u) slot_counts[own] = 0u;
    if (thread == 0u) group_total = 0u;
    uvec2 homes[CORNERS_PER_THREAD];
    for (uint step = 0u; step < CORNERS_PER_THREAD; step++) {
        uint home = home_beside(slot, int(first_corner + step));
        homes[step] = slot <= slot_mask ? uvec2(home_counts[home], 0u) : uvec2(0u);
        if (homes[step].x > 0u) homes[step] = home_ends[home] - homes[step];
    }
    for (uint step = 0u; step < CORNERS_PER_THREAD; step++) {
        for (uint orb = homes[step].x; orb != homes[step].y; orb++) count += uint(is_touching(orb, first_corner + step));
    }
    barrier();

    uint place = count > 0u ? atomicAdd(slot_counts[own], count) : 0u;
    barrier();
    if (first_corner == 0u) slot_starts[own] = slot_counts[own] > 0u ? atomicAdd(group_total, slot_counts[own]) : 0u;
    barrier();
    if (thread == 0u) group_start = group_total > 0u ? atomicAdd(summary.entry_count, group_total) : 0u;
    barrier();

    if (first_corner == 0u && slot_counts[own] > 0u) slots[slot] = Slot(slot_counts[own], group_start + slot_starts[own] + slot_counts[own]);
    place += slot_starts[own];
    for (uint step = 0u; step < CORNERS_PER_THREAD; step++) {
        for (uint orb = homes[step].x; orb != homes[step].y; orb++) {
            if (!is_touching(orb, first_corner + step)) continue;
            if (place < NOTE_ROOM) notes[place] = orb;
            else enter(place, orb);
            place++;
        }
    }
    barrier();
    for (place = thread; place < min(group_total, NOTE_ROOM); place += THREADS) enter(place, notes[place]);
}
