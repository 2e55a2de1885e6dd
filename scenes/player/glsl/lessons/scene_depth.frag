// Binding 5 alone: contour lines of how far the scene lies below this surface.

#include "frame/material.glsl"

layout(set = 1, binding = 0) uniform Lesson {
    vec3 shallow;
    float max_distance;
    vec3 deep;
    float contour_interval;
};

vec4 shade(Surface surface) {
    vec3 behind = position_at(surface.screen_uv, min(captured_depth(surface.screen_uv), 1e4));
    float depth = surface.position.y - behind.y;
    float contours = depth / contour_interval, pixel = fwidth(contours);
    float line = ramp(1.5 * pixel, 0.5 * pixel, abs(contours - round(contours))) * ramp(0.4, 0.2, pixel);
    return vec4(mix(mix(shallow, deep, saturate(depth / max_distance)), vec3(1.0), 0.8 * line), 1.0);
}
