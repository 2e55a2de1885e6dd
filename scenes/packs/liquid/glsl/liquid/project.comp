// Takes the slopes of the two solutions off each face of the liquid.

#include "liquid/sums.glsl"
#include "liquid/surface.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Pressures { vec2 pressures[]; };
layout(set = 1, binding = 1) writeonly buffer Projected { vec4 projected[]; };
// Each face's shift, and a bit for each that is solved.
layout(set = 1, binding = 2) writeonly buffer Shifts { vec4 shifts[]; };
layout(binding = 19) readonly buffer Sums { int sums[]; };

// The shift towards a wall, in cells, for each full cell's mass that is missing there.
const float CLOSING = 1.5;

// Walls push particles off and never pull them back, so in time a gap would open. Nothing else sees within a cell.
float shift_to_wall(uint index) {
    return flow[index].w > 0.8 ? CLOSING * max(-float(sums[SUMS * index + TAKEN_IN]), 0.0) / (UNIT_MASS * PARTICLES_IN_CELL) : 0.0;
}

vec2 slope_to_air(uint liquid, uint air) {
    Crossing crossing = crossing_between(liquid, air);
    return (vec2(crossing.pressure, 0.0) - pressures[liquid]) / crossing.share;
}

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    vec4 own = flow[cell.index], shift = vec4(0.0);
    for (int axis = 0; axis < 3; axis++) {
        uint low = beside(cell, -unit(axis));
        bool is_wet = is_liquid(own.w), is_low_wet = is_liquid(flow[low].w);
        if (is_shut(cell.index, axis)) shift[axis] = shift_to_wall(low) - shift_to_wall(cell.index);
        if (is_shut(cell.index, axis) || !(is_wet || is_low_wet)) continue;
        vec2 slope = !is_wet ? slope_to_air(low, cell.index) : !is_low_wet ? -slope_to_air(cell.index, low) : pressures[cell.index] - pressures[low];
        own[axis] = clamp(own[axis] - slope.x, -SPEED_LIMIT, SPEED_LIMIT);
        shift[axis] = -slope.y;
        shift.w += float(1 << axis);
    }
    projected[cell.index] = own;
    shifts[cell.index] = shift;
}
