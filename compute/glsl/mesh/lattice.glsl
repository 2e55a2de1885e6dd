// The lattice that a mesh is cut from: blocks of 8 nodes a side, wherever the surface may be. A block is 64 rows along
// x. A node owns the three edges that run on from it, and the cell between them.

#ifndef MESH_LATTICE
#define MESH_LATTICE

#ifndef SIGN_ACCESS
#define SIGN_ACCESS readonly
#endif
#ifndef ROW_ACCESS
#define ROW_ACCESS readonly
#endif

const uint NO_BLOCK = 0xffffffffu;

layout(set = 2, binding = 0) uniform Lattice {
    uint block_count;
    float cell;   // metres
};

struct Block {
    ivec4 place;
    uint onward[8];   // itself and the blocks after it, by the bits x, y and z; or NO_BLOCK
};

struct Row {
    uint edges;    // those that the surface cuts: eight bits for each axis
    uint starts;   // its first vertex within its block, and in the upper half its first triangle
};

layout(set = 2, binding = 1) readonly buffer Lattices { Block lattice[]; };
// For each row, a bit for each node in the liquid.
layout(set = 2, binding = 2) SIGN_ACCESS buffer Signs { uint signs[]; };
layout(set = 2, binding = 3) ROW_ACCESS buffer Rows { Row rows[]; };
// For each set of corners in the liquid, in fours of bits: how many triangles there are, and then their edges.
layout(set = 2, binding = 4) readonly buffer Cases { uvec2 cases[]; };

// A workgroup has a block, and an invocation a row.
uint block_number() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
ivec3 own_row() { return ivec3(0, gl_LocalInvocationIndex & 7u, gl_LocalInvocationIndex >> 3u); }

// Nodes are given about a block's first, from 0 to 8.
uint block_holding(uint block, ivec3 node) { return lattice[block].onward[(node.x >> 3) | (node.y >> 3) << 1 | (node.z >> 3) << 2]; }
uint row_index(uint holder, ivec3 node) { return 64u * holder + uint((node.y & 7) | (node.z & 7) << 3); }
vec3 position_of(uint block, ivec3 node) { return cell * vec3(8 * lattice[block].place.xyz + node); }

// Four rows of nine nodes, by the bits y and z: which nodes exist, and which are in the liquid.
struct Cells {
    uvec4 known;
    uvec4 wet;
};

Cells cells_along(uint block, ivec3 row) {
    Cells cells = Cells(uvec4(0u), uvec4(0u));
    for (int part = 0; part < 8; part++) {
        ivec3 node = row + ivec3(8 * (part >> 2), part & 1, (part >> 1) & 1);
        uint holder = block_holding(block, node);
        if (holder == NO_BLOCK) continue;
        uvec4 lane = uvec4(equal(ivec4(part & 3), ivec4(0, 1, 2, 3)));
        cells.known |= lane * (0xffu << uint(node.x));
        cells.wet |= lane * (signs[row_index(holder, node)] << uint(node.x));
    }
    return cells;
}

uvec2 case_of(Cells cells, uint x) {
    if (any(notEqual((cells.known >> x) & 3u, uvec4(3u)))) return uvec2(0u);
    uvec4 corners = ((cells.wet >> x) & 3u) << uvec4(0u, 2u, 4u, 6u);
    return cases[corners.x | corners.y | corners.z | corners.w];
}

uint field_of(uvec2 packed_case, uint field) { return ((field < 8u ? packed_case.x : packed_case.y) >> (4u * (field & 7u))) & 15u; }

#endif
