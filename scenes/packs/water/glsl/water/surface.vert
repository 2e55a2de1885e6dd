// Places the calm surface. Without TESSELLATED it also raises the waves.

#include "frame/object.glsl"
#include "water/course.glsl"

layout(location = 0) in vec3 position;
#ifdef RIVER
layout(location = 1) in vec4 place;
layout(location = 2) in vec4 along;
layout(location = 3) in vec4 across;
layout(location = 4) in float thickness;
#endif

#ifdef TESSELLATED
layout(location = 0) out vec3 corner;
#ifdef RIVER
layout(location = 1) out Course course;
layout(location = 5) out int vertex;
#endif
#else
#include "water/displace.glsl"
#endif

void main() {
    vec3 calm = position + object.transform[3].xyz;
#if defined(TESSELLATED) && defined(RIVER)
    corner = calm;
    course = Course(place, along, across, thickness);
    vertex = gl_VertexIndex;
#elif defined(TESSELLATED)
    corner = calm;
#elif defined(RIVER)
    displace(calm, Course(place, along, across, thickness));
#else
    displace(calm, calm.xz, 1.0);
#endif
}
