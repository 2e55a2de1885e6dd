// Realistic water, from above and from below.

#include "water/core.glsl"
#include "water/style_pbr.glsl"
