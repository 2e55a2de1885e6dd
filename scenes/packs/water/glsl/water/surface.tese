// Raises the waves on a divided patch.

#include "water/displace.glsl"

// Vulkan's domain is upside down, so `cw` keeps the patch's own winding.
layout(triangles, fractional_odd_spacing, cw) in;

layout(location = 0) in vec3 patch_corner[];
#ifdef RIVER
layout(location = 1) in Course patch_course[];
layout(location = 5) in int patch_vertex[];
#ifdef THIN
layout(location = 6) flat out int course_vertex;
layout(location = 7) out vec2 course_weights;
#endif
#endif

#define MIXED(corners, member) (gl_TessCoord.x * corners[0]member + gl_TessCoord.y * corners[1]member + gl_TessCoord.z * corners[2]member)

void main() {
    // Without fused operations, a point on an edge comes out the same from either patch.
    precise vec3 calm = MIXED(patch_corner, .xyz);
#ifdef RIVER
    precise vec4 place = MIXED(patch_course, .place), along = MIXED(patch_course, .along);
    displace(calm, Course(place, along, MIXED(patch_course, .across), MIXED(patch_course, .thickness)));
#ifdef THIN
    // Mesa 22's lavapipe starts gl_PrimitiveID again within a long draw.
    course_vertex = patch_vertex[0];
    course_weights = gl_TessCoord.yz;
#endif
#else
    displace(calm, calm.xz, 1.0);
#endif
}
