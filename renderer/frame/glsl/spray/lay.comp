// Lights the veil, and lays it over the picture.

#include "frame/color.glsl"
#include "frame/sky.glsl"
#include "spray/veil.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0) readonly buffer Veil { uint veil[]; };
layout(set = 1, binding = 1) uniform texture2D behind;
layout(set = 1, binding = 2, rgba16f) writeonly uniform image2D result;

const float ALBEDO = 0.9;
// Thick spray scatters sunlight evenly. Thin spray sends most of it onwards, by Henyey and Greenstein's rule.
const float EVEN = 0.5, ONWARDS = 0.7;

// The optical depth, and its part in shadow.
vec2 veil_at(ivec2 pixel) {
    vec2 sum = vec2(veil[veil_index(pixel)], veil[veil_index(pixel) + 1u]);
#ifdef MIST
    vec2 point = (vec2(pixel) + 0.5) / float(MIST_CELL) - 0.5;
    for (int corner = 0; corner < 4; corner++) {
        vec2 cell = floor(point) + vec2(corner & 1, corner >> 1), weights = 1.0 - abs(point - cell);
        uint index = mist_index(clamp(ivec2(cell), ivec2(0), mist_cells() - 1));
        sum += weights.x * weights.y * vec2(veil[index], veil[index + 1u]);
    }
#endif
    return sum;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 color = texelFetch(behind, pixel, 0);
    vec2 depths = veil_at(pixel);
    if (depths.x > 0.0) {
        float hidden = 1.0 - exp(-depths.x / UNIT_DEPTH), sunlit = saturate(1.0 - depths.y / depths.x);
        float cosine = dot(normalize(view_ray(pixel_uv(pixel)).direction), light.sun_direction);
        float onwards = 0.25 * (1.0 - square(ONWARDS)) * pow(1.0 + square(ONWARDS) - 2.0 * ONWARDS * cosine, -1.5);
        vec3 lit = ambient_light(vec3(0.0, 1.0, 0.0)) + sunlit * (EVEN + (1.0 - hidden) * onwards) * light.sun_color;
        color = mix(color, vec4(min(ALBEDO * lit, MAX_RADIANCE), 1.0), hidden);
    }
    imageStore(result, pixel, color);
}
