// Weighs the strains by the liquid that is there. Meshes hold the liquid beside them, and the tank does not.

#define STRAIN_ACCESS writeonly

#include "liquid/solids.glsl"
#include "liquid/strains.glsl"
#include "liquid/surface.glsl"
#include "liquid/taps.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) readonly buffer Walls { uvec4 walls[]; };

// In cells.
const float NEAREST_WALL = 0.1;
// An emitter holds a face as firmly as this many walls a cell away.
const float PIPE_HOLD = 20.0;

float fullness_at(Cell cell, ivec3 offset) { return min(flow[beside(cell, offset)].w, 1.0); }

// The least mass of the four faces round an edge, so that no light face is strongly tied. It is 0 at a wall.
float mass_round_edge(Cell cell, int a, int b) {
    if (is_shut(cell.index, a) || is_shut(cell.index, b) || is_shut(beside(cell, -unit(a)), b) || is_shut(beside(cell, -unit(b)), a)) return 0.0;
    vec4 ring = vec4(fullness_at(cell, ivec3(0)), fullness_at(cell, -unit(a)), fullness_at(cell, -unit(a) - unit(b)), fullness_at(cell, -unit(b)));
    vec4 masses = 0.5 * (ring + ring.yzwx);
    return min(min(masses.x, masses.y), min(masses.z, masses.w));
}

// How firmly the walls beside a face hold it, and that times their speed along it.
vec2 holding_walls(Cell cell, int axis) {
    vec2 sum = vec2(0.0);
    for (int side = 0; side < 8; side++) {
        int across = (axis + 1 + (side >> 2)) % 3;
        ivec3 half_of_face = -(side >> 1 & 1) * unit(axis);
        uint wall = walls[beside(cell, half_of_face + (side & 1) * unit(across))][across];
        if (wall == 0u || solid_of_wall(wall) == TANK) continue;
        float gap = clamp(uintBitsToFloat(walls[beside(cell, half_of_face)].w) - 0.5, NEAREST_WALL, 1.0);
        sum += 0.5 / gap * vec2(1.0, solid_motion(solid_of_wall(wall), centre_of(cell))[axis]);
    }
    return sum;
}

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    vec4 own = flow[cell.index], stiffness = vec4(0.0, 0.0, 0.0, min(own.w, 1.0));
    vec3 hold = vec3(0.0), pull = vec3(0.0);
    float spread = viscosity * tempo.dt;
    for (int axis = 0; axis < 3; axis++) {
        // A face that has no brick has no velocity either.
        if (!exists(beside(cell, unit(axis)))) stiffness.w = 0.0;
        stiffness[axis] = mass_round_edge(cell, (axis + 1) % 3, (axis + 2) % 3);
        float mass = 0.5 * (min(own.w, 1.0) + fullness_at(cell, -unit(axis)));
        if (mass == 0.0 || is_shut(cell.index, axis)) continue;
        vec2 held = spread * holding_walls(cell, axis);
        vec3 jet = vec3(0.0);
        if (is_in_pipe(centre_of(cell) - 0.5 * vec3(unit(axis)), jet)) held += PIPE_HOLD * spread * vec2(1.0, jet[axis]);
        hold[axis] = mass * (1.0 + held.x);
        pull[axis] = mass * (own[axis] + held.y);
    }
    stiffnesses[cell.index] = spread * stiffness;
    anchors[2u * cell.index] = vec4(hold, 0.0);
    anchors[2u * cell.index + 1u] = vec4(pull, 0.0);
}
