// Moves a vertex of the calm surface on to the waves. It ends the vertex stage, or the tessellation stages.

#ifndef WATER_DISPLACE
#define WATER_DISPLACE

#include "water/course.glsl"
#include "water/spacing.glsl"

layout(location = 0) out vec3 surface_position;
layout(location = 1) out vec2 surface_rest;

void displace(vec3 calm, vec2 rest, float swell) {
    surface_rest = rest;
    surface_position = calm + swell * wave_at(rest, max(finest_spacing(calm), fixed_spacing(calm))).offset;
    gl_Position = view.view_projection * vec4(surface_position, 1.0);
}

#if defined(RIVER) && defined(THIN)
void displace(vec3 calm, Course course) { displace(calm, course.place.xy, course.along.w); }
#elif defined(RIVER)
layout(location = 2) out vec2 course_map;
layout(location = 3) out vec4 course_along;
layout(location = 4) out vec4 course_across;
layout(location = 5) out float course_thickness;

void displace(vec3 calm, Course course) {
    course_map = course.place.zw;
    course_along = course.along;
    course_across = course.across;
    course_thickness = course.thickness;
    displace(calm, course.place.xy, course.along.w);
}
#endif

#endif
