// Raises the waves on one level of rings.

#define RINGS

#include "water/rings.glsl"

layout(location = 0) out vec3 surface_position;
layout(location = 1) out vec2 surface_rest;

void main() {
    vec3 calm = ring_vertex(gl_VertexIndex, ring_cell);
    surface_rest = calm.xz;
    surface_position = raised_ring_vertex(calm, ring_cell);
    gl_Position = view.view_projection * vec4(surface_position, 1.0);
}
