// Lights the veil, and lays it over the picture.

#include "frame/color.glsl"
#include "frame/optics.glsl"
#include "frame/sky.glsl"
#include "spray/veil.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0) readonly buffer Veil { uint veil[]; };
layout(set = 1, binding = 1) uniform texture2D behind;
layout(set = 1, binding = 2, rgba16f) writeonly uniform image2D result;

const float ALBEDO = 0.9;
// Thick spray scatters sunlight evenly. Thin spray sends most of it onwards, by Henyey and Greenstein's rule.
#ifdef MIST
const float EVEN = 0.8;
#else
const float EVEN = 0.5;
#endif
const float ONWARDS = 0.7;

#ifdef MIST
// Light that has gone far among drops has lost some red.
const vec3 MIST_TINT = vec3(0.92, 1.02, 1.04);
// Mist is shaded by what lies towards the sun in the picture: first at this share of its height, then ever farther.
const float NEAREST_SHADE = 0.006, DEEPEST_SHADE = 0.75;
const int SHADE_TAPS = 4;

layout(set = 1, binding = 3) uniform texture2D first_depth;

// `place` is in pixels. Cells that see past a thing at `depth` are left out, or their mist would lie over its edge.
vec2 mist_at(vec2 place, float depth) {
    vec2 point = place / float(MIST_CELL) - 0.5;
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 cell = floor(point) + vec2(corner & 1, corner >> 1), weights = 1.0 - abs(point - cell);
        ivec2 within = clamp(ivec2(cell), ivec2(0), mist_cells() - 1);
        uint index = mist_index(within);
        bool is_past = depth < NOTHING && veil[index] > 0u && texelFetch(first_depth, middle_of(within), 0).r > 1.04 * depth;
        sum += (is_past ? 0.02 : 1.0) * weights.x * weights.y * vec3(veil[index], veil[index + 1u], 1.0);
    }
    return sum.xy / sum.z;
}

// The share of light that reaches mist of an optical depth. Only what is thicker than it shades it much.
float light_in_mist(vec2 place, float own) {
    vec2 sunward = normalize(vec2(dot(light.sun_direction, normalize(view.right)), dot(light.sun_direction, normalize(view.down)) - 0.3));
    float hidden = 0.0;
    for (int tap = 0; tap < SHADE_TAPS; tap++) {
        hidden += max(mist_at(place + NEAREST_SHADE * float(1 << tap) * view.size.y * sunward, NOTHING).x - 0.5 * own, 0.0);
    }
    return 1.0 - DEEPEST_SHADE * (1.0 - exp(-hidden / (0.8 * own + 2.0 * UNIT_DEPTH)));
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 color = texelFetch(behind, pixel, 0);
    // The optical depth, and its part in shadow.
    vec2 depths = vec2(veil[veil_index(pixel)], veil[veil_index(pixel) + 1u]);
    vec3 albedo = vec3(ALBEDO);
#ifdef MIST
    vec2 mist = mist_at(vec2(pixel) + 0.5, texelFetch(first_depth, pixel, 0).r);
    // Drops stand out from the shaded mist among them.
    if (mist.x > 0.05 * UNIT_DEPTH) albedo *= among_bubbles(mix(1.0, light_in_mist(vec2(pixel) + 0.5, mist.x), mist.x / (mist.x + 0.6 * depths.x)));
    depths += mist;
    albedo *= MIST_TINT;
#endif
    if (depths.x > 0.0) {
        float hidden = 1.0 - exp(-depths.x / UNIT_DEPTH), sunlit = saturate(1.0 - depths.y / depths.x);
        float cosine = dot(normalize(view_ray(pixel_uv(pixel)).direction), light.sun_direction);
        float onwards = 0.25 * (1.0 - square(ONWARDS)) * pow(1.0 + square(ONWARDS) - 2.0 * ONWARDS * cosine, -1.5);
        vec3 lit = ambient_light(vec3(0.0, 1.0, 0.0)) + sunlit * (EVEN + (1.0 - hidden) * onwards) * light.sun_color;
        color = mix(color, vec4(min(albedo * lit, MAX_RADIANCE), 1.0), hidden);
    }
    imageStore(result, pixel, color);
}
