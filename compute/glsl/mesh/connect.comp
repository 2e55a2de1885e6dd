// Writes the triangles, by marching cubes, and for each vertex the two ends of the edge that it will lie on.

#include "mesh/lattice.glsl"

layout(local_size_x = 64) in;

// Each block's first vertex and first triangle.
layout(set = 2, binding = 5) readonly buffer Firsts { uvec2 firsts[]; };
// Six numbers each: the end in the liquid, and the end in the air.
layout(set = 2, binding = 6) writeonly buffer Ends { float ends[]; };
layout(set = 2, binding = 7) writeonly buffer Indices { uint indices[]; };

ivec3 unit(uint axis) { return ivec3(equal(uvec3(axis), uvec3(0u, 1u, 2u))); }

// A cell's edge is four times its axis, plus a bit for its side along each of the next two axes.
uint vertex_on(uint block, ivec3 corner, uint edge) {
    uint axis = edge >> 2u;
    ivec3 node = corner + int(edge & 1u) * unit((axis + 1u) % 3u) + int((edge >> 1u) & 1u) * unit((axis + 2u) % 3u);
    uint holder = block_holding(block, node);
    Row row = rows[row_index(holder, node)];
    uint earlier = row.edges & ((1u << (8u * axis + uint(node.x & 7))) - 1u);
    return firsts[holder].x + (row.starts & 0xffffu) + uint(bitCount(earlier));
}

void main() {
    uint block = block_number();
    if (block >= block_count) return;
    Cells cells = cells_along(block, own_row());
    Row row = rows[row_index(block, own_row())];

    uint vertex = firsts[block].x + (row.starts & 0xffffu);
    for (uint rest = row.edges; rest != 0u; rest &= rest - 1u) {
        uint bit = uint(findLSB(int(rest)));
        ivec3 node = own_row() + ivec3(bit & 7u, 0, 0);
        vec3 from = position_of(block, node), to = position_of(block, node + unit(bit >> 3u));
        bool starts_wet = ((cells.wet.x >> (bit & 7u)) & 1u) != 0u;
        for (uint axis = 0u; axis < 3u; axis++) {
            ends[6u * vertex + axis] = starts_wet ? from[axis] : to[axis];
            ends[6u * vertex + 3u + axis] = starts_wet ? to[axis] : from[axis];
        }
        vertex++;
    }

    uint index = 3u * (firsts[block].y + (row.starts >> 16u));
    for (uint x = 0u; x < 8u; x++) {
        uvec2 triangles = case_of(cells, x);
        for (uint field = 1u; field <= 3u * field_of(triangles, 0u); field++) {
            indices[index] = vertex_on(block, own_row() + ivec3(x, 0, 0), field_of(triangles, field));
            index++;
        }
    }
}
