// Turns the sums into each face's velocity and each cell's fullness, and adds the forces.

#include "liquid/cells.glsl"
#include "liquid/forces.glsl"
#include "liquid/solids.glsl"
#include "liquid/sums.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Sums { ivec4 sums[]; };
layout(set = 1, binding = 1) readonly buffer Walls { uvec4 walls[]; };
layout(set = 1, binding = 2) writeonly buffer Flow { vec4 flow[]; };

// The walls round another solver's particles are only a guess, and may lie across their way.
#ifdef ADOPTED
const bool WALLS_HOLD = false;
#else
const bool WALLS_HOLD = true;
#endif

// A face's momentum and mass.
vec2 sum_at(uint index, int axis) { return vec2(float(sums[2u * index][axis]) / UNIT_MOMENTUM, sums[2u * index + 1u][axis]); }

float speed_of(vec2 sum) { return sum.x / max(sum.y, 1.0); }

// A slanted wall is a flight of shut faces. If they stood still, liquid would trip on each, so they take the part of its
// velocity that runs along the wall. That is before gravity, so still liquid stays still.
float speed_at_wall(Cell cell, int axis, uint wall, float own_speed, vec3 position) {
    vec3 velocity = vec3(own_speed), normal = normal_of_wall(wall);
    for (int turn = 1; turn < 3; turn++) {
        int across = (axis + turn) % 3;
        vec2 sum = vec2(0.0);
        for (int face = 0; face < 4; face++) sum += sum_at(beside(cell, (face & 1) * unit(across) - (face >> 1) * unit(axis)), across);
        velocity[across] = speed_of(sum);
    }
    vec3 carried = solid_motion(solid_of_wall(wall), position), slip = velocity - carried;
    return (carried + (1.0 - stickiness()) * (slip - dot(slip, normal) * normal))[axis];
}

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    uvec4 wall = walls[cell.index];
    vec3 velocity = vec3(0.0), centre = centre_of(cell);
    for (int axis = 0; axis < 3 && cell.brick != 0u; axis++) {
        vec2 sum = sum_at(cell.index, axis);
        if (sum.y == 0.0) sum = sum_at(beside(cell, -unit(axis)), axis) + sum_at(beside(cell, unit(axis)), axis);
        vec3 position = centre - 0.5 * vec3(unit(axis));
        if (WALLS_HOLD && wall[axis] != 0u) {
            velocity[axis] = speed_at_wall(cell, axis, wall[axis], speed_of(sum), position);
        } else if (sum.y > 0.0) {
            velocity[axis] = forced(position, vec3(speed_of(sum)))[axis];
        }
    }
    float mass = float(sums[2u * cell.index].w) / (UNIT_MASS * PARTICLES_IN_CELL);
    flow[cell.index] = vec4(velocity, wholeness(centre) * mass / uintBitsToFloat(wall.w));
}
