// Puts a host's solids in the shadows of the stage.

#include "frame/solid_shade.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D shaded;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec2 uv = pixel_uv(pixel);
    vec3 color = texelFetch(scene_color, pixel, 0).rgb, position = captured_at(uv), normal = captured_normal(uv);
    vec3 lit = sun_past_solids(position, normal, 1.0) * sun_transmittance(position);
    if (captured_depth(uv) < NOTHING && lit != vec3(1.0)) color *= relit(normal, vec3(1.0), lit);
    imageStore(shaded, pixel, vec4(color, 1.0));
}
