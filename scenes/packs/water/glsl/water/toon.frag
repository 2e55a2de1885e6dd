// Two flat colours and bold foam.

#include "water/core.glsl"
#include "water/style_toon.glsl"
