// A rectangle in the plane z = 0 of its draw, with no vertex buffer.

#include "frame/object.glsl"
#include "frame/view.glsl"

layout(set = 1, binding = 0) uniform Card {
    vec4 corners;   // the least, then the greatest
};

layout(location = 0) out vec3 surface_offset;
layout(location = 1) out vec3 surface_normal;
layout(location = 2) out vec2 surface_uv;
layout(location = 3) out vec4 surface_color;

void main() {
    // Each mask has a bit for each of the six vertices.
    vec2 corner = vec2((uvec2(0x32, 0x2c) >> uint(gl_VertexIndex)) & 1u);
    surface_offset = vec3(mix(corners.xy, corners.zw, corner), 0.0);
    surface_normal = vec3(0.0, 0.0, 1.0);
    surface_uv = vec2(corner.x, 1.0 - corner.y);
    surface_color = vec4(1.0);
    gl_Position = view.view_projection * vec4(surface_offset + object.transform[3].xyz, 1.0);
#if defined(GEOMETRY) && !defined(CUTOUT)
    // Only what is solid has a depth.
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
#endif
}
