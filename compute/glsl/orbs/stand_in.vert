// A sphere mesh for each orb, made from the vertex's number.

#include "frame/object.glsl"
#include "frame/view.glsl"

const uint RINGS = 8u;
const uint SECTORS = 16u;
// Bit n says whether corner n of a quad's two triangles lies in the next sector, or in the next ring.
const uint NEXT_SECTOR = 0x1Au;
const uint NEXT_RING = 0x34u;

layout(set = 1, binding = 1) readonly buffer Spheres { vec4 spheres[]; };

layout(location = 0) out vec3 surface_offset;
layout(location = 1) out vec3 surface_normal;
layout(location = 2) out vec2 surface_uv;
layout(location = 3) out vec4 surface_color;

void main() {
    uint corner = uint(gl_VertexIndex) % 6u;
    uint quad = uint(gl_VertexIndex) / 6u;
    vec4 sphere = spheres[quad / (RINGS * SECTORS)];
    float around = 2.0 * PI * float(quad % SECTORS + (NEXT_SECTOR >> corner & 1u)) / float(SECTORS);
    float down = PI * float(quad / SECTORS % RINGS + (NEXT_RING >> corner & 1u)) / float(RINGS);

    surface_normal = vec3(sin(down) * cos(around), cos(down), sin(down) * sin(around));
    surface_offset = sphere.xyz + max(sphere.w, 0.0) * surface_normal;
    surface_uv = vec2(sphere.w, 0.0);
    surface_color = vec4(1.0);
    gl_Position = view.view_projection * vec4(surface_offset + object.transform[3].xyz, 1.0);
}
