// Takes one round's stride along its direction.

#include "liquid/cells.glsl"
#include "liquid/progress.glsl"

#ifdef FIRST
#define SUM_ACCESS writeonly
#else
#define SUM_ACCESS
#endif

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) buffer Residuals { vec2 residuals[]; };
layout(set = 1, binding = 3) readonly buffer Corrections { vec2 corrections[]; };
layout(set = 1, binding = 4) readonly buffer Products { vec2 products[]; };
// The direction, and the matrix times it.
layout(set = 1, binding = 10) SUM_ACCESS buffer Directions { vec4 directions[]; };
layout(set = 1, binding = 11) SUM_ACCESS buffer Pressures { vec2 pressures[]; };

void main() {
    if (round_number >= progress.rounds || is_spare(0u)) return;
    uint index = this_cell(0u).index;
    vec4 direction = vec4(corrections[index], products[index]);
    vec2 pressure = vec2(0.0);
#ifndef FIRST
    direction += progress.memory.xyxy * directions[index];
    pressure = pressures[index];
#endif
    directions[index] = direction;
    pressures[index] = pressure + progress.stride * direction.xy;
    residuals[index] -= progress.stride * direction.zw;
}
