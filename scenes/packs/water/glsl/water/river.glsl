// Turns a point of level water, described in a river's own coordinates, into a point of the river.

#ifndef WATER_RIVER
#define WATER_RIVER

#include "water/course.glsl"
#include "water/depth.glsl"
#include "water/medium.glsl"

// `STREAK_SQUEEZE` in the pack's `river/mod.rs`. It draws drifting patterns out into streaks.
const vec2 STREAKS = vec2(0.3, 1.0);

// A tint, and in alpha how broken the water is.
layout(set = 1, binding = 17) uniform texture2D river_map;

vec4 river_material(Course course) {
#ifndef NO_DERIVATIVES
    return texture(sampler2D(river_map, linear_clamp), course.place.zw);
#else
    return textureLod(sampler2D(river_map, linear_clamp), course.place.zw, 0.0);
#endif
}

vec3 on_course(Course course, vec3 normal) {
    vec3 up = normalize_or(cross(course.across.xyz, course.along.xyz), UP);
    return normalize_or(normal.y * up + normal.x * course.along.xyz + normal.z * course.across.xyz, up);
}

// A river with a body of its own is no deeper than that, whatever lies under it. One in the air over other water has
// its depth as a negative thickness.
float river_depth(Course course) { return course.thickness != 0.0 ? abs(course.thickness) : BOTTOMLESS; }

#endif
