// From light to the screen. Authored colours, whose alpha is 0, get no bloom, curve or dither.

#extension GL_EXT_samplerless_texture_functions : require

#include "frame/color.glsl"
#include "frame/hash.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform ToneMapping {
    float exposure;
    float bloom_strength;
};
layout(binding = 1) uniform sampler linear_clamp;
layout(binding = 2) uniform texture2D radiance;
layout(binding = 3) uniform texture2D bloom;
layout(binding = 4, rgba8) writeonly uniform image2D display;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(display);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 color = texelFetch(radiance, pixel, 0);
    vec3 lit = color.rgb;
#ifdef BLOOM
    lit += bloom_strength * textureLod(sampler2D(bloom, linear_clamp), (vec2(pixel) + 0.5) / vec2(size), 0.0).rgb;
#endif
    vec3 shown = to_srgb(mix(color.rgb, tone_curve(exposure * lit), color.a));
    float dither = (to_unit(hash(uvec2(pixel))) - 0.5) / 255.0;
    imageStore(display, pixel, vec4(shown + color.a * dither, 1.0));
}
