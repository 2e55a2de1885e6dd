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

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 color = texelFetch(behind, pixel, 0);
    float whole = float(veil[veil_index(pixel)]);
    if (whole > 0.0) {
        float hidden = 1.0 - exp(-whole / UNIT_DEPTH), sunlit = saturate(1.0 - float(veil[veil_index(pixel) + 1u]) / whole);
        float cosine = dot(normalize(view_ray(pixel_uv(pixel)).direction), light.sun_direction);
        float onwards = 0.25 * (1.0 - square(ONWARDS)) * pow(1.0 + square(ONWARDS) - 2.0 * ONWARDS * cosine, -1.5);
        vec3 lit = ambient_light(vec3(0.0, 1.0, 0.0)) + sunlit * (EVEN + (1.0 - hidden) * onwards) * light.sun_color;
        color = mix(color, vec4(min(ALBEDO * lit, MAX_RADIANCE), 1.0), hidden);
    }
    imageStore(result, pixel, color);
}
