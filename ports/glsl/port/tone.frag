// The tone curve and its dither, for an engine that encodes sRGB itself.

#extension GL_EXT_samplerless_texture_functions : require

#include "frame/color.glsl"
#include "frame/hash.glsl"

layout(set = 1, binding = 0) uniform texture2D radiance;

layout(location = 0) out vec4 out_color;

vec3 toned(vec3 light, vec2 pixel) {
    return to_linear(to_srgb(tone_curve(light)) + (to_unit(hash(uvec2(pixel))) - 0.5) / 255.0);
}

void main() {
    vec4 light = texelFetch(radiance, ivec2(gl_FragCoord.xy), 0);
    out_color = vec4(toned(light.rgb, gl_FragCoord.xy), light.a);
}
