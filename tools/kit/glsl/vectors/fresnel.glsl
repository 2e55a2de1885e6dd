// `fresnel_schlick` and `fresnel_dielectric`: the share of light that is reflected. The ratio is the near side's
// index over the far side's.

#include "frame/optics.glsl"
#include "vectors/table.glsl"

layout(set = 3, binding = 1) uniform Inputs { float cosine, ratio, head_on; };

float result(int column) { return column == 0 ? fresnel_schlick(head_on, cosine) : fresnel_dielectric(ratio, cosine); }
