// The frame of a post effect. Include this, declare parameters and textures in set 1, and define `effect`.
//
// Here `captured_color` is the picture so far, in linear light, and `captured_depth` its depth. The picture's alpha
// is the share that the tone curve will apply to: pass it on.

#ifndef FRAME_EFFECT
#define FRAME_EFFECT

#include "frame/color.glsl"
#include "frame/view.glsl"

vec4 effect(vec2 uv);

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = clamp(effect(screen_uv), vec4(0.0), vec4(vec3(MAX_RADIANCE), 1.0));
}

#endif
