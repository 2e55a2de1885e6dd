// Moves a vertex of the calm surface on to the waves. It ends the vertex stage, or the tessellation stages.

#ifndef WATER_DISPLACE
#define WATER_DISPLACE

#include "water/spacing.glsl"

layout(location = 0) out vec3 surface_position;
layout(location = 1) out vec2 surface_rest;

void displace(vec3 calm) {
    surface_rest = calm.xz;
    surface_position = calm + wave_at(calm.xz, max(finest_spacing(calm), fixed_spacing(calm))).offset;
    gl_Position = view.view_projection * vec4(surface_position, 1.0);
}

#endif
