// Washes of paint on rough paper: noise disturbs the depth, and a ramp turns it into bands.

#include "water/core.glsl"
#include "water/style_watercolor.glsl"
