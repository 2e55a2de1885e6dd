// Writes each liquid cell's row of the Poisson matrix, and two right-hand sides that are solved together. The first
// gives the pressure, which stops the flow from piling up. The second gives a shift of the particles, which undoes what
// has piled up all the same (Kugelstadt et al. 2019).

#include "liquid/surface.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) writeonly buffer Rows { vec4 rows[]; };
layout(set = 1, binding = 1) writeonly buffer Residuals { vec2 residuals[]; };
layout(set = 1, binding = 2) writeonly buffer Corrections { vec2 corrections[]; };

// The share of an error in fullness that one substep undoes, and the most that it takes on.
const float EVENING = 0.5, MOST_ERROR = 0.6;
// Sealed liquid has no one pressure. Every pocket has a cell in a corner, so those give a little.
const float GIVE = 1e-3;

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    vec4 own = flow[cell.index], row = vec4(0.0);
    float inflow = 0.0, least_error = -MOST_ERROR;
    int shut = 0;
    for (int side = 0; side < 6 && is_liquid(own.w); side++) {
        int axis = side >> 1;
        bool is_low = (side & 1) == 0;
        uint other = beside(cell, is_low ? -unit(axis) : unit(axis));
        vec4 theirs = flow[other];
        inflow += is_low ? own[axis] : exists(other) ? -theirs[axis] : -own[axis];
        if (is_shut(is_low ? cell.index : other, axis)) {
            shut++;
        } else if (is_liquid(theirs.w)) {
            row.w += 1.0;
            if (is_low) row[axis] = 1.0;
        } else {
            Crossing crossing = crossing_between(cell.index, other);
            row.w += 1.0 / crossing.share;
            inflow += crossing.pressure / crossing.share;
            // What a cell at the surface lacks is air.
            least_error = 0.0;
        }
    }
    bool is_solved = row.w > 0.0;
    if (is_solved && shut >= 3) row.w += GIVE * float(1 << 3 * (shut - 3));
    // Coarse levels read the empty brick before the fine one has written it, and a NaN survives a weight of zero.
    if (cell.brick == 0u) corrections[cell.index] = vec2(0.0);
    rows[cell.index] = row;
    residuals[cell.index] = is_solved ? vec2(inflow, EVENING * clamp(own.w - 1.0, least_error, MOST_ERROR)) : vec2(0.0);
}
