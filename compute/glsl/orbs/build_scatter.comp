// The last pass of a small group's build: copies each orb into the runs of its cells, and with NUMBERED its number too.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/grid.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

layout(set = 1, binding = 7) writeonly buffer Entries { vec4 entries[]; };
layout(set = 1, binding = 8) writeonly buffer Numbers { uint numbers[]; };

void main() {
    uint index = item_index(THREADS);
    if (index >= orb_count || !is_listed(spheres[index])) return;
    vec4 sphere = spheres[index];
    Footprint ball = footprint(sphere, level_of(sphere));
    for (int corner = 0; corner < 8; corner++) {
        ivec3 cell;
        if (!touches(ball, corner, cell)) continue;
        uint entry = atomicAdd(slots[slot_of(ball.level, cell)].end, 1u);
        entries[entry] = sphere;
#ifdef NUMBERED
        numbers[entry] = index;
#endif
    }
}
