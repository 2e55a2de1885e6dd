// Binding 7 alone: a polished floor. The mirror's picture lines up with this one, so it is read at the same place.

#include "frame/material.glsl"

layout(set = 1, binding = 0) uniform Lesson {
    vec3 color;
    float head_on_reflectance;
};

vec4 shade(Surface surface) {
    float reflectance = fresnel_schlick(head_on_reflectance, dot(surface.normal, towards_eye(surface.position)));
    return vec4(mix(color, captured_reflection(surface.screen_uv).rgb, reflectance), 1.0);
}
