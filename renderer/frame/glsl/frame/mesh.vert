// The vertex stage of every standard mesh.

#define VERTEX_STAGE
#include "frame/object.glsl"
#include "frame/view.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;

layout(location = 0) out vec3 surface_offset;
layout(location = 1) out vec3 surface_normal;
layout(location = 2) out vec2 surface_uv;
layout(location = 3) out vec4 surface_color;
#ifdef MAP_UVS
layout(location = 4) in vec4 map_uvs;
layout(location = 8) out vec4 surface_map_uvs;
#endif

void main() {
    surface_offset = (object.transform * vec4(position, 0.0)).xyz;
    surface_normal = object.normal_transform * normal;
    surface_uv = uv;
    surface_color = color;
    gl_Position = view.view_projection * vec4(surface_offset + object.transform[3].xyz, 1.0);
#ifdef MAP_UVS
    surface_map_uvs = map_uvs;
#endif
#ifdef INSTANCED
    pass_on_copy(object);
#endif
}
