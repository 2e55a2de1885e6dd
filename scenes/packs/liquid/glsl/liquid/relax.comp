// One round of Chebyshev's iteration for the viscous velocities. The spectrum's bounds are known, so it needs no sums.

#include "liquid/strains.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) uniform Round {
    float stride;
    float memory;
};
layout(set = 1, binding = 3) readonly buffer Present { vec4 present[]; };
// The velocities of the round before, which those of the next replace.
#ifdef FIRST
layout(set = 1, binding = 4) writeonly buffer Other { vec4 other[]; };
#else
layout(set = 1, binding = 4) buffer Other { vec4 other[]; };
#endif

void main() {
    if (is_spare(0u)) return;
    Cell cell = this_cell(0u);
    vec4 own = present[cell.index], stiffness = stiffnesses[cell.index], next = own;
    vec3 hold = anchors[2u * cell.index].xyz, pull = anchors[2u * cell.index + 1u].xyz;
    for (int a = 0; a < 3; a++) {
        if (hold[a] == 0.0) continue;
        uint behind = beside(cell, -unit(a));
        vec2 stretches = 2.0 * vec2(stiffnesses[behind].w, stiffness.w);
        float force = pull[a] - hold[a] * own[a] + dot(stretches, vec2(present[behind][a], present[beside(cell, unit(a))][a]) - own[a]);
        float diagonal = hold[a] + stretches.x + stretches.y;
        for (int turn = 1; turn < 3; turn++) {
            int b = (a + turn) % 3, edge = 3 - a - b;
            uint above = beside(cell, unit(b));
            float low = own[a] - present[beside(cell, -unit(b))][a] + own[b] - present[behind][b];
            float high = present[above][a] - own[a] + present[above][b] - present[beside(cell, unit(b) - unit(a))][b];
            force += stiffnesses[above][edge] * high - stiffness[edge] * low;
            diagonal += stiffnesses[above][edge] + stiffness[edge];
        }
        next[a] += stride * force / diagonal;
#ifndef FIRST
        next[a] += memory * (own[a] - other[cell.index][a]);
#endif
    }
    other[cell.index] = next;
}
