// Shadows for solids that another renderer has lit, of which only the depth is known. Each is taken to be matt.

#ifndef FRAME_SOLID_SHADE
#define FRAME_SOLID_SHADE

#include "frame/shadow.glsl"
#include "frame/sky.glsl"

vec3 captured_at(vec2 uv) { return position_at(uv, min(captured_depth(uv), 1e6)); }

// Along the captured surface, to the neighbour that is more likely to lie on it.
vec3 captured_tangent(vec2 uv, vec2 pixels) {
    vec3 ahead = captured_at(uv + pixels / view.size) - captured_at(uv), behind = captured_at(uv) - captured_at(uv - pixels / view.size);
    return length_squared(ahead) < length_squared(behind) && ahead != vec3(0.0) || behind == vec3(0.0) ? ahead : behind;
}

vec3 captured_normal(vec2 uv) {
    return normalize_or(cross(captured_tangent(uv, vec2(0.0, 1.0)), captured_tangent(uv, vec2(1.0, 0.0))), -view.forward);
}

// What multiplies a surface's light when the share of the sun that reaches it changes.
vec3 relit(vec3 normal, vec3 before, vec3 after) {
    vec3 ambient = ambient_light(normal) + 1e-4, sun = light.sun_color * saturate(dot(normal, light.sun_direction));
    return (ambient + after * sun) / (ambient + before * sun);
}

#endif
