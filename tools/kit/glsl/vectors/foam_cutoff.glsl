// `contact_foam`: how much foam a value of noise gives at a depth, where neither changes from pixel to pixel.

#include "vectors/table.glsl"
#include "water/foam.glsl"

layout(set = 3, binding = 1) uniform Inputs { float depth, noise; };

float result(int column) { return contact_foam(depth, noise); }
