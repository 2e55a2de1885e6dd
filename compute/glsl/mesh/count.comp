// Counts each block's vertices and triangles, and numbers them within it.

#define ROW_ACCESS

#include "mesh/lattice.glsl"

layout(local_size_x = 64) in;

// For each block: its vertices, and in the upper half its triangles.
layout(set = 2, binding = 5) writeonly buffer Totals { uint totals[]; };

shared uint counts[64];

void main() {
    uint block = block_number(), thread = gl_LocalInvocationIndex;
    if (block >= block_count) return;
    Cells cells = cells_along(block, own_row());
    uvec3 onward_wet = uvec3(cells.wet.x >> 1u, cells.wet.yz), onward_known = uvec3(cells.known.x >> 1u, cells.known.yz);
    uvec3 cut = (onward_wet ^ cells.wet.x) & onward_known & 0xffu;
    uint edges = cut.x | cut.y << 8u | cut.z << 16u, count = uint(bitCount(edges));
    for (uint x = 0u; x < 8u; x++) count += field_of(case_of(cells, x), 0u) << 16u;
    counts[thread] = count;
    barrier();

    uint starts = 0u;
    for (uint earlier = 0u; earlier < thread; earlier++) starts += counts[earlier];
    rows[row_index(block, own_row())] = Row(edges, starts);
    if (thread == 63u) totals[block] = starts + count;
}
