// Reads a map as a model's own sampler would, with the view's fixed samplers.

#ifndef FRAME_SAMPLING
#define FRAME_SAMPLING

#include "frame/view.glsl"

const int WRAP_REPEAT = 0;
const int WRAP_MIRROR = 2;

// `manner` has the wrap along u and along v, and 1 for sharp texels. The other wrap is to clamp.
vec4 sampled(texture2D map, vec2 uv, ivec3 manner) {
    vec2 size = vec2(textureSize(map, 0)), across = dFdx(uv), down = dFdy(uv);
    float texels_per_pixel = max(length(across * size), length(down * size));
    uv = mix(uv, 1.0 - abs(2.0 * fract(0.5 * uv) - 1.0), equal(manner.xy, ivec2(WRAP_MIRROR)));
    // The sampler tiles, so where the map does not, the filter must stay clear of its edge.
    vec2 inset = min(max(texels_per_pixel, 0.5) / size, 0.5);
    uv = mix(clamp(uv, inset, 1.0 - inset), uv, equal(manner.xy, ivec2(WRAP_REPEAT)));
    if (manner.z == 1 && texels_per_pixel < 1.0) return textureLod(sampler2D(map, linear_repeat), (floor(uv * size) + 0.5) / size, 0.0);
    return textureGrad(sampler2D(map, anisotropic_repeat), uv, across, down);
}

#endif
