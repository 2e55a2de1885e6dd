// The list of bricks, and the way from one to the nodes of those round it.

#ifndef SKIN_BRICKS
#define SKIN_BRICKS

#include "skin/pages.glsl"

#ifndef BRICK_ACCESS
#define BRICK_ACCESS readonly
#endif
#ifndef NEIGHBOR_ACCESS
#define NEIGHBOR_ACCESS readonly
#endif

const uint NEIGHBORS = 27u;

layout(set = 1, binding = 10) BRICK_ACCESS buffer Bricks {
    uint count;     // may be past the room
    ivec4 list[];   // each one's place, and the index of its entry
} bricks;
// For each brick, the numbers of the 27 round it, itself included.
layout(set = 1, binding = 11) NEIGHBOR_ACCESS buffer Neighbors { uint neighbors[]; };

bool is_brick(uint number) { return number < min(bricks.count, brick_room); }

// For a pass with a workgroup for each brick, or each page.
uint workgroup_number() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }

// The brick that holds a node, which is given about the first node of brick `number`, from -8 to 15.
uint brick_holding(uint number, ivec3 node) {
    ivec3 side = (node >> 3) + 1;
    return neighbors[NEIGHBORS * number + uint(side.x + 3 * side.y + 9 * side.z)];
}

// That node's index in a buffer with a value for each, or NONE.
uint node_index(uint number, ivec3 node) {
    uint holder = brick_holding(number, node);
    return holder == NONE ? NONE : CUBE * holder + index_in_cube(node);
}

// The place of an index in a cube of any side.
ivec3 place_in_tile(int index, int side) { return ivec3(index % side, index / side % side, index / (side * side)); }

#endif
