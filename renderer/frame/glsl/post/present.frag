// Copies the finished picture to a window's image.

#extension GL_EXT_samplerless_texture_functions : require

#include "frame/color.glsl"

layout(set = 0, binding = 0) uniform texture2D picture;
layout(set = 0, binding = 2) uniform Place { vec2 corner, extent; };   // in pixels

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out vec4 out_color;

#ifdef ENLARGED
layout(set = 0, binding = 1) uniform sampler linear_clamp;

// Catmull and Rom's cubic. The two middle texels of each four are one filtered read.
vec3 color_at(vec2 uv) {
    vec2 size = vec2(textureSize(picture, 0)), first = floor(uv * size - 0.5), t = uv * size - 0.5 - first;
    vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t), after = -0.5 * t * t * (1.0 - t), middle = 1.0 - before - after;
    mat3x2 weights = mat3x2(before, middle, after), places = mat3x2(vec2(-1.0), t * (0.5 + t * (2.0 - 1.5 * t)) / middle, vec2(2.0));
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            sum += weights[x].x * weights[y].y * textureLod(sampler2D(picture, linear_clamp), (first + 0.5 + vec2(places[x].x, places[y].y)) / size, 0.0).rgb;
        }
    }
    return clamp(sum, 0.0, 1.0);
}
#else
vec3 color_at(vec2 uv) { return texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0).rgb; }
#endif

void main() {
    vec3 color = color_at(clamp(gl_FragCoord.xy - corner, vec2(0.5), extent - 0.5) / extent);
#ifdef SRGB_TARGET
    // The target will encode it again.
    color = to_linear(color);
#endif
    out_color = vec4(color, 1.0);
}
