// Smooths the finer level from zero, and gives this one what is left of its residual.

#include "liquid/multigrid.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) buffer Residuals { vec2 residuals[]; };
// What it writes here lasts only on the coarsest level.
layout(set = 1, binding = 3) writeonly buffer Corrections { vec2 corrections[]; };

void main() {
    if (is_spare(level)) return;
    Cell cell = this_cell(level), first = first_child(cell);
    float diagonal = rows[cell.index].w;
    vec2 left = vec2(0.0);
    for (int corner = 0; corner < 8 && diagonal > 0.0; corner++) {
        Cell child = sibling(first, corner);
        vec4 row = rows[child.index];
        left += (1.0 - DAMPING) * residuals[child.index];
        for (int axis = 0; axis < 3; axis++) {
            uint low = beside(child, -unit(axis)), high = beside(child, unit(axis));
            left += row[axis] * jacobi(residuals[low], rows[low].w) + rows[high][axis] * jacobi(residuals[high], rows[high].w);
        }
    }
    residuals[cell.index] = left;
    corrections[cell.index] = jacobi(left, diagonal);
}
