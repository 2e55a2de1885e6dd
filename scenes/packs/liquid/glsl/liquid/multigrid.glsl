// What the passes of a V-cycle share. It merges cells eight at a time and adds up their rows, so walls and the surface
// need no coarse copies (Shao et al. 2022). Each level is smoothed once on the way down and once on the way up, by
// damped Jacobi. The first smoothing starts from zero, so it is never stored.

#ifndef LIQUID_MULTIGRID
#define LIQUID_MULTIGRID

#include "liquid/cells.glsl"

#ifndef ROW_ACCESS
#define ROW_ACCESS readonly
#endif

const float DAMPING = 0.9;

layout(set = 1, binding = 0) uniform Level { uint level; };
// How strongly a cell is tied to its three low neighbours, and its diagonal. That is 0 if it is no unknown.
layout(set = 1, binding = 1) ROW_ACCESS buffer Rows { vec4 rows[]; };

vec2 jacobi(vec2 residual, float diagonal) { return diagonal > 0.0 ? DAMPING * residual / diagonal : vec2(0.0); }

#endif
