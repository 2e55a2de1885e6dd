// Textures in one buffer, which a ray can choose among with no descriptor indexing.
//
// A map is its width, its height and its number of levels, and then the texels of each level in turn.

#ifndef RAYS_MAPS
#define RAYS_MAPS

#include "frame/color.glsl"

const uint NO_MAP = 0xffffffffu;
// In a manner, over two bits for the wrap along u and two for that along v.
const uint IS_SHARP = 16u, IS_SRGB = 32u;

layout(set = 3, binding = 7) readonly buffer Texels { uint texels[]; };

// In the order of `Wrap`: repeat, clamp and mirror.
uint wrapped_texel(float place, float size, uint wrap) {
    float folded = mod(place + 0.5, 2.0 * size);
    float inside = wrap == 0u ? mod(place + 0.5, size) : wrap == 1u ? place + 0.5 : min(folded, 2.0 * size - folded);
    return uint(clamp(inside, 0.0, size - 1.0));
}

// `map` is where it starts and its manner. `width` is how much of `uv` the ray covers.
vec4 read_map(uvec2 map, vec2 uv, float width) {
    uint first = map.x + 3u, manner = map.y;
    uvec2 size = uvec2(texels[map.x], texels[map.x + 1u]);
    float level = clamp(log2(max(width * sqrt(float(size.x * size.y)), 1e-6)), 0.0, float(texels[map.x + 2u] - 1u));
    bool is_sharp = (manner & IS_SHARP) != 0u && level == 0.0;
    vec4 sum = vec4(0.0);
    for (float index = 0.0; index < level + 1.0; index++) {
        vec2 place = is_sharp ? floor(uv * vec2(size)) : uv * vec2(size) - 0.5;
        for (int corner = 0; corner < 4 && index > level - 1.0; corner++) {
            vec2 node = floor(place) + vec2(corner & 1, corner >> 1), shares = 1.0 - abs(place - node);
            uvec2 at = uvec2(wrapped_texel(node.x, float(size.x), manner & 3u), wrapped_texel(node.y, float(size.y), manner >> 2u & 3u));
            vec4 texel = unpackUnorm4x8(texels[first + at.y * size.x + at.x]);
            sum += (1.0 - abs(level - index)) * shares.x * shares.y * ((manner & IS_SRGB) != 0u ? vec4(to_linear(texel.rgb), texel.a) : texel);
        }
        first += size.x * size.y;
        size = max(size / 2u, 1u);
    }
    return sum;
}

#endif
