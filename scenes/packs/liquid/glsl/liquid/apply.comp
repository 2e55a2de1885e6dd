// Multiplies the V-cycle's correction by the matrix, and takes each brick's part of the round's dot products.

#include "liquid/multigrid.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) readonly buffer Residuals { vec2 residuals[]; };
layout(set = 1, binding = 3) readonly buffer Corrections { vec2 corrections[]; };
layout(set = 1, binding = 4) writeonly buffer Products { vec2 products[]; };
// The corrections times the residuals, and times the products.
layout(set = 1, binding = 5) writeonly buffer Parts { vec4 parts[]; };

shared vec4 terms[CELLS];

vec4 sum_of_eight(uint first, uint stride) {
    vec4 sum = vec4(0.0);
    for (uint term = 0u; term < 8u; term++) sum += terms[first + stride * term];
    return sum;
}

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    vec4 row = rows[cell.index];
    vec2 own = corrections[cell.index], product = row.w * own;
    for (int axis = 0; axis < 3 && row.w > 0.0; axis++) {
        uint high = beside(cell, unit(axis));
        product -= row[axis] * corrections[beside(cell, -unit(axis))] + rows[high][axis] * corrections[high];
    }
    products[cell.index] = product;
    terms[gl_LocalInvocationIndex] = vec4(own * residuals[cell.index], own * product);
    barrier();
    if (gl_LocalInvocationIndex < 8u) terms[gl_LocalInvocationIndex] = sum_of_eight(gl_LocalInvocationIndex, 8u);
    barrier();
    if (gl_LocalInvocationIndex == 0u) parts[cell.brick] = sum_of_eight(0u, 1u);
}
