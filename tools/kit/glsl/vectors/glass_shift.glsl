// `glass_shift`: how far a glass moves what is behind it, in half widths of the cavity.

#include "bar/lens.glsl"
#include "vectors/table.glsl"

layout(set = 3, binding = 1) uniform Inputs { float e, edge_power, strength; };

float result(int column) { return glass_shift(e, edge_power, strength); }
