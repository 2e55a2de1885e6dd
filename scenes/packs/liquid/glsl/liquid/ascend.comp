// Adds the coarser level's correction to this one's first smoothing, and smooths again.

#include "liquid/multigrid.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) readonly buffer Residuals { vec2 residuals[]; };
layout(set = 1, binding = 3) buffer Corrections { vec2 corrections[]; };

// `place` is about the first cell of the parent brick, in this level's cells.
vec2 guess_at(uint index, uint parent, ivec3 place) {
    return jacobi(residuals[index], rows[index].w) + (parent == 0u ? vec2(0.0) : corrections[cell_at(parent, place >> 1)]);
}

void main() {
    if (is_spare(level)) return;
    Cell cell = this_cell(level);
    vec4 row = rows[cell.index];
    if (row.w <= 0.0) {
        corrections[cell.index] = vec2(0.0);
        return;
    }
    uint parent = links[LINKS * cell.brick + PARENT];
    ivec3 place = 4 * (brick_with(keys[cell.brick]) & 1) + cell.place;
    vec2 guess = guess_at(cell.index, parent, place), left = residuals[cell.index] - row.w * guess;
    for (int axis = 0; axis < 3; axis++) {
        uint low = beside(cell, -unit(axis)), high = beside(cell, unit(axis));
        left += row[axis] * guess_at(low, parent, place - unit(axis)) + rows[high][axis] * guess_at(high, parent, place + unit(axis));
    }
    corrections[cell.index] = guess + jacobi(left, row.w);
}
