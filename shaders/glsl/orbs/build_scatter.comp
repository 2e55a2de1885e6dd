// The last pass of the build: writes each orb's number into the runs of its cells.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/grid.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

layout(set = 1, binding = 7) writeonly buffer Entries { uint entries[]; };

void main() {
    uint index = item_index(THREADS);
    if (index >= orb_count || !is_listed(spheres[index])) return;
    Footprint ball = footprint(spheres[index], level_of(spheres[index]));
    for (int corner = 0; corner < 8; corner++) {
        ivec3 cell;
        if (touches(ball, corner, cell)) entries[atomicAdd(slots[slot_of(ball.level, cell)].end, 1u)] = index;
    }
}
