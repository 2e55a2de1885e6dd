// The way from a cell to those round it. A cell owns the three faces on its low sides.

#ifndef LIQUID_CELLS
#define LIQUID_CELLS

#include "liquid/table.glsl"

const uint CELLS = 64u;
// A brick's links: the 27 bricks round it, itself included, then its 8 children, then its parent.
const uint FIRST_CHILD = 27u, PARENT = 35u, LINKS = 36u;

layout(binding = 5) readonly buffer Keys { uint keys[]; };
layout(binding = 6) readonly buffer Links { uint links[]; };

// A cell, in a pass with a workgroup for each brick.
struct Cell {
    uint brick;
    ivec3 place;   // within the brick
    uint index;
};

uint workgroup_number() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
bool is_spare(uint level) { return workgroup_number() >= census.bricks[level]; }

Cell this_cell(uint level) {
    uint brick = levels[level].z + workgroup_number(), within = gl_LocalInvocationIndex;
    return Cell(brick, ivec3(uvec3(within, within >> 2u, within >> 4u) & 3u), CELLS * brick + within);
}

uint number_in_brick(ivec3 place) { return uint(place.x + 4 * place.y + 16 * place.z); }

// `place` is about the brick's first cell, from -4 to 7.
uint cell_at(uint brick, ivec3 place) {
    ivec3 side = (place >> 2) + 1;
    return CELLS * links[LINKS * brick + uint(side.x + 3 * side.y + 9 * side.z)] + number_in_brick(place & 3);
}

uint beside(Cell cell, ivec3 offset) { return cell_at(cell.brick, cell.place + offset); }
bool exists(uint index) { return index >= CELLS; }

vec3 centre_of(Cell cell) { return vec3(4 * brick_with(keys[cell.brick]) + cell.place) + 0.5; }

#endif
