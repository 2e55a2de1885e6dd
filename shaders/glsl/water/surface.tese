// Raises the waves on a divided patch.

#include "water/displace.glsl"

// Vulkan's domain is upside down, so `cw` keeps the patch's own winding.
layout(triangles, fractional_odd_spacing, cw) in;

layout(location = 0) in vec3 patch_corner[];

void main() {
    // Without fused operations, a point on an edge comes out the same from either patch.
    precise vec3 calm = gl_TessCoord.x * patch_corner[0] + gl_TessCoord.y * patch_corner[1] + gl_TessCoord.z * patch_corner[2];
    displace(calm);
}
