// Binding 6 alone: a pane that shifts where it reads the picture behind it.

#include "frame/material.glsl"

layout(set = 1, binding = 0) uniform Lesson {
    vec3 tint;
    float shift;   // in widths of the picture
    bool rejects_foreground;
};

vec4 shade(Surface surface) {
    vec2 from_center = surface.uv - 0.5;
    vec2 uv = surface.screen_uv + shift * normalize(from_center) * sin(50.0 * length(from_center) - 3.0 * view.time);
    vec4 shifted = captured_color(uv);
    // Alpha is the depth of what was captured. Something nearer than the pane cannot be seen through it.
    bool is_foreground = rejects_foreground && shifted.a < depth_of(surface.position);
    return vec4(tint * (is_foreground ? captured_color(surface.screen_uv) : shifted).rgb, 1.0);
}
