// Turns a point of level water, described in a river's own coordinates, into a point of the river.

#ifndef WATER_RIVER
#define WATER_RIVER

// `STREAK_SQUEEZE` in the pack's `river/mod.rs`. It draws drifting patterns out into streaks.
const vec2 STREAKS = vec2(0.3, 1.0);

// A tint, and in alpha how broken the water is.
layout(set = 1, binding = 17) uniform texture2D river_map;

layout(location = 2) in vec2 course_map;
layout(location = 3) in vec4 course_along;
layout(location = 4) in vec4 course_across;
layout(location = 5) in float course_thickness;

vec4 river_material() { return texture(sampler2D(river_map, linear_clamp), course_map); }

vec3 on_course(vec3 normal) {
    vec3 up = normalize_or(cross(course_across.xyz, course_along.xyz), UP);
    return normalize_or(normal.y * up + normal.x * course_along.xyz + normal.z * course_across.xyz, up);
}

// A river with a body of its own is no deeper than that, whatever lies under it.
float within_river(float depth) { return course_thickness > 0.0 ? min(depth, course_thickness) : depth; }

#endif
