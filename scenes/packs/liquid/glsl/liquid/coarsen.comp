// Makes a level's rows from those of the finer one.

#define ROW_ACCESS

#include "liquid/multigrid.glsl"

layout(local_size_x = 64) in;

// Merged cells all move alike, which makes a smooth error look twice as stiff as it is.
const float SOFTENING = 0.5;

void main() {
    if (is_spare(level)) return;
    Cell cell = this_cell(level), first = first_child(cell);
    vec4 merged = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec4 row = rows[sibling(first, corner).index];
        vec3 is_inner = vec3(corner_of(corner));
        merged += vec4(row.xyz * (1.0 - is_inner), row.w - 2.0 * dot(row.xyz, is_inner));
    }
    rows[cell.index] = SOFTENING * merged;
}
