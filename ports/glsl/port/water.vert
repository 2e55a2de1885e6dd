// Raises the waves on rings, of which each instance is a level.

#define RINGS

#include "port/target.glsl"
#include "water/rings.glsl"

layout(location = 0) out vec3 surface_position;
layout(location = 1) out vec2 surface_rest;

void main() {
    float cell = ring_cell * float(1 << gl_InstanceIndex);
    vec3 calm = ring_vertex(gl_VertexIndex, cell);
    surface_rest = calm.xz;
    surface_position = raised_ring_vertex(calm, cell);
    gl_Position = within_range(surface_position);
}
