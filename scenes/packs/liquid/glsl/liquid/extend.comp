// Gives the faces just outside the liquid the mean of their solved neighbours, since particles at the surface read them.
// A face is either read or written, so it works in place.

#include "liquid/gates.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 1) buffer Projected { float projected[]; };
layout(set = 1, binding = 2) buffer Shifts { float shifts[]; };

uint solved_faces(uint index) { return uint(shifts[4u * index + 3u]); }

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    uint unsolved = 7u & ~(solved_faces(cell.index) | gates[cell.index]);
    if (unsolved == 0u) return;
    vec3 speeds = vec3(0.0), moves = vec3(0.0), counts = vec3(0.0);
    for (int side = 0; side < 6; side++) {
        int way = 2 * (side & 1) - 1;
        uint other = beside(cell, way * unit(side >> 1)), useful = unsolved & solved_faces(other);
        if (useful == 0u || is_shut_towards(cell, side >> 1, way)) continue;
        for (uint axis = 0u; axis < 3u; axis++) {
            if ((useful >> axis & 1u) == 0u) continue;
            speeds[axis] += projected[4u * other + axis];
            moves[axis] += shifts[4u * other + axis];
            counts[axis] += 1.0;
        }
    }
    for (uint axis = 0u; axis < 3u; axis++) {
        if (counts[axis] == 0.0) continue;
        projected[4u * cell.index + axis] = speeds[axis] / counts[axis];
        shifts[4u * cell.index + axis] = moves[axis] / counts[axis];
    }
}
