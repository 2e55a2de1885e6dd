// Makes a level's rows from those of the finer one.

#define ROW_ACCESS

#include "liquid/multigrid.glsl"

layout(local_size_x = 64) in;

// A cell with no brick under it is never given one.
layout(set = 1, binding = 3) buffer Corrections { vec2 corrections[]; };

// Merged cells all move alike, which makes a smooth error look twice as stiff as it is.
const float SOFTENING = 0.5;

void main() {
    if (is_spare(level)) return;
    Cell cell = this_cell(level);
    ivec3 octant = cell.place >> 1;
    uint child = links[LINKS * cell.brick + FIRST_CHILD + uint(octant.x + 2 * octant.y + 4 * octant.z)];
    vec4 merged = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec4 row = rows[CELLS * child + number_in_brick((2 * cell.place & 3) + corner_of(corner))];
        vec3 is_inner = vec3(corner_of(corner));
        merged += vec4(row.xyz * (1.0 - is_inner), row.w - 2.0 * dot(row.xyz, is_inner));
    }
    rows[cell.index] = SOFTENING * merged;
    corrections[cell.index] = vec2(0.0);
}
