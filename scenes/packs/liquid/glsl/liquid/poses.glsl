// Where the solids are. Those that never move are one solid, the first.

#ifndef LIQUID_POSES
#define LIQUID_POSES

#include "liquid/step.glsl"

#ifndef POSE_ACCESS
#define POSE_ACCESS readonly
#endif

// `Course` in `solids/mod.rs`. It spans a step there, and a substep here.
struct Course {
    vec4 places[2];   // its pivot at the start and the end, and the radius of a ball that holds it
    vec4 turns[2];    // quaternions
    uvec4 nodes;      // its first, and the one after its last
};

layout(binding = 10) uniform Solids {
    vec3 tank_least;
    uint solid_count;
    vec3 tank_most;
};
layout(binding = 11) POSE_ACCESS buffer Courses { Course courses[]; };

vec3 turned(vec4 turn, vec3 vector) { return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector); }
vec3 unturned(vec4 turn, vec3 vector) { return turned(vec4(-turn.xyz, turn.w), vector); }

#endif
