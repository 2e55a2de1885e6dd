// What multiplies an engine's solids to put them in the orbs' shadow, so that no material has to change.

#include "frame/solid_shade.glsl"

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out vec4 out_color;

void main() {
    vec3 position = captured_at(screen_uv), through = sun_transmittance(position);
    if (captured_depth(screen_uv) >= NOTHING || through == vec3(1.0)) discard;
    vec3 normal = captured_normal(screen_uv), lit = vec3(sun_past_solids(position, normal, 1.0));
    out_color = vec4(relit(normal, lit, lit * through), 1.0);
}
