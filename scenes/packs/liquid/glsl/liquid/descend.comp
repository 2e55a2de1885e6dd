// Smooths this level from zero, and gives the coarser one what is left of its residual.

#include "liquid/multigrid.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) buffer Residuals { vec2 residuals[]; };
// What it writes here lasts only on the coarsest level.
layout(set = 1, binding = 3) buffer Corrections { vec2 corrections[]; };

shared vec2 lefts[CELLS];

vec2 left_in(Cell cell) {
    vec4 row = rows[cell.index];
    if (row.w <= 0.0) return vec2(0.0);
    vec2 left = (1.0 - DAMPING) * residuals[cell.index];
    for (int axis = 0; axis < 3; axis++) {
        uint low = beside(cell, -unit(axis)), high = beside(cell, unit(axis));
        left += row[axis] * jacobi(residuals[low], rows[low].w) + rows[high][axis] * jacobi(residuals[high], rows[high].w);
    }
    return left;
}

void main() {
    if (is_spare(level)) return;
    Cell cell = this_cell(level);
    lefts[gl_LocalInvocationIndex] = left_in(cell);
    barrier();
    uint parent = links[LINKS * cell.brick + PARENT];
    if (parent == 0u || gl_LocalInvocationIndex >= 8u) return;
    ivec3 octant = corner_of(int(gl_LocalInvocationIndex));
    vec2 left = vec2(0.0);
    for (int corner = 0; corner < 8; corner++) left += lefts[number_in_brick(2 * octant + corner_of(corner))];
    uint index = CELLS * parent + number_in_brick(2 * (brick_with(keys[cell.brick]) & 1) + octant);
    residuals[index] = left;
    corrections[index] = jacobi(left, rows[index].w);
}
