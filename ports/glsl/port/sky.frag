// The backdrop.

#include "frame/sky.glsl"
#include "port/target.glsl"

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out vec4 out_color;

void main() {
    vec3 direction = normalize(view_ray(screen_uv).direction);
    out_color = vec4(light.plain_sky ? authored(light.horizon) : sky(direction, 0.0) + sun_disc(direction), 1.0);
}
