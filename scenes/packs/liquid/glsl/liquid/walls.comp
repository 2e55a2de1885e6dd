// Looks along the axes from each cell's centre, for the faces that are shut and the room that walls leave. It also
// clears the cell's sums.

#include "liquid/cells.glsl"
#include "liquid/solids.glsl"
#include "liquid/sums.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) writeonly buffer Gates { uint gates[]; };
// Each face's packed wall or 0, and the bits of the cell's volume.
layout(set = 1, binding = 1) writeonly buffer Walls { uvec4 walls[]; };
layout(set = 1, binding = 2) writeonly buffer Sums { ivec4 sums[]; };

// That of one particle.
const float LEAST_ROOM = 1.0 / PARTICLES_IN_CELL;

// Liquid lies against a wall if it has this share of the mass there that an even spread has.
const float ENOUGH = 0.8;

// The nearest wall within a cell, one way along each axis.
struct Sight {
    vec3 gaps;
    uvec3 walls;
};

void note(inout Sight sight, int axis, float gap, vec3 normal, uint solid) {
    if (gap >= sight.gaps[axis]) return;
    sight.gaps[axis] = gap;
    sight.walls[axis] = packed_wall(normal, solid);
}

// `offset` is from the centre to the wall.
void note(inout Sight low, inout Sight high, int axis, float offset, vec3 normal, uint solid) {
    if (offset < 0.0) {
        note(low, axis, -offset, normal, solid);
    } else {
        note(high, axis, offset, normal, solid);
    }
}

// One walk of the tree serves all six looks.
void look_at(uint solid, vec3 centre, inout Sight low, inout Sight high) {
    vec4 pivot = courses[solid].places[0], turn = courses[solid].turns[0];
    if (distance(centre, pivot.xyz) > pivot.w + 1.0) return;
    vec3 from = unturned(turn, centre - pivot.xyz);
    for (uvec2 range = courses[solid].nodes.xy; range.x < range.y;) {
        for (uvec2 run = next_leaf(range, from - 1.0, from + 1.0); run.x < run.y; run.x++) {
            Triangle triangle = triangle_at(run.x);
            vec3 normal = turned(turn, triangle.normal);
            float gap = dot(triangle.normal, triangle.a - from);
            for (int axis = 0; axis < 3; axis++) {
                if (abs(gap) >= abs(normal[axis])) continue;
                float offset = gap / normal[axis];
                if (covers(triangle, from + offset * unturned(turn, vec3(unit(axis))))) note(low, high, axis, offset, normal, solid);
            }
        }
    }
}

// A cell takes in all up to a wall. Each axis would count that volume in full, and these shares add up to 1.
vec3 shares_of(Sight sight) {
    vec3 cosines = vec3(unpackSnorm4x8(sight.walls.x).x, unpackSnorm4x8(sight.walls.y).y, unpackSnorm4x8(sight.walls.z).z);
    return cosines * cosines;
}

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    vec3 centre = centre_of(cell) + OFF_CENTRE;
    Sight low = Sight(vec3(1.0), uvec3(0u)), high = low;
    if (cell.brick != 0u) {
        for (int axis = 0; axis < 3; axis++) {
            note(low, high, axis, tank_least[axis] - centre[axis], vec3(unit(axis)), TANK);
            note(low, high, axis, tank_most[axis] - centre[axis], vec3(unit(axis)), TANK);
        }
        for (uint solid = 0u; solid < solid_count; solid++) look_at(solid, centre, low, high);
    }
    vec3 widths = 1.0 + shares_of(low) * (low.gaps - OFF_CENTRE - 0.5) + shares_of(high) * (high.gaps + OFF_CENTRE - 0.5);
    float taken_in = 0.5 * (dot(shares_of(low), low.gaps * low.gaps) + dot(shares_of(high), high.gaps * high.gaps));
    uvec3 shut = min(low.walls, 1u);
    gates[cell.index] = shut.x | shut.y << 1u | shut.z << 2u;
    walls[cell.index] = uvec4(low.walls, floatBitsToUint(max(widths.x * widths.y * widths.z, LEAST_ROOM)));
    sums[2u * cell.index] = ivec4(0);
    sums[2u * cell.index + 1u] = ivec4(0, 0, 0, -ENOUGH * taken_in * PARTICLES_IN_CELL * UNIT_MASS);
}
