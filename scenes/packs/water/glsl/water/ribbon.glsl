// A river's vertices, for a compute shader.

#ifndef WATER_RIBBON
#define WATER_RIBBON

#include "water/course.glsl"

layout(set = 1, binding = 20) readonly buffer Places { vec4 places[]; };
layout(set = 1, binding = 21) readonly buffer Alongs { vec4 alongs[]; };
layout(set = 1, binding = 22) readonly buffer Acrosses { vec4 acrosses[]; };

Course course_among(uvec3 at, vec3 weights, float thickness) {
    return Course(
        mat3x4(places[at.x], places[at.y], places[at.z]) * weights,
        mat3x4(alongs[at.x], alongs[at.y], alongs[at.z]) * weights,
        mat3x4(acrosses[at.x], acrosses[at.y], acrosses[at.z]) * weights,
        thickness);
}

#endif
