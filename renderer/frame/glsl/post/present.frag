// Copies the finished picture to a window's image.

#extension GL_EXT_samplerless_texture_functions : require

#include "frame/color.glsl"

layout(set = 0, binding = 0) uniform texture2D picture;

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out vec4 out_color;

void main() {
    vec3 color = texelFetch(picture, ivec2(screen_uv * vec2(textureSize(picture, 0))), 0).rgb;
#ifdef SRGB_TARGET
    // The target will encode it again.
    color = to_linear(color);
#endif
    out_color = vec4(color, 1.0);
}
