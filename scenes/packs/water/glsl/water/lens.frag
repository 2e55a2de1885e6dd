// What water does at the lens: wobble and vignette below the waterline, and a thin meniscus along it.

#include "frame/effect.glsl"
#include "water/medium.glsl"
#include "water/waterline.glsl"

// In heights of the picture.
const float MENISCUS_WIDTH = 0.007;
const float WOBBLE_REACH = 0.003;

layout(set = 1, binding = 12) uniform Lens {
    float wobble;
    float vignette;
};

vec4 effect(vec2 uv) {
    float under = submersion(uv);
    if (under < -MENISCUS_WIDTH) return captured_color(uv);

    // The wobble dies away at the waterline and the frame, so that it never fetches across either.
    vec2 room = min(uv, 1.0 - uv);
    float reach = wobble * WOBBLE_REACH * ramp(0.0, 0.06, min(under, min(room.x, room.y)));
    vec4 color = captured_color(uv + reach * sin(TAU * (vec2(2.3, 3.1) * uv.yx + vec2(turns(0.31), turns(0.23)))));
    color.rgb *= 1.0 - vignette * ramp(0.0, 0.02, under) * ramp(0.3, 0.85, distance(uv, vec2(0.5)));

    // The film of water that climbs the glass is a tiny prism: bright above, and dark below.
    float across = under / MENISCUS_WIDTH, film = ramp(1.0, 0.45, abs(across));
    vec3 prism = mix(0.75 * daylight(light.sun_color) * to_linear(mix(water.shallow, vec3(1.0), 0.7)), 0.5 * fog_color(-UP, 0.0), ramp(-0.6, 0.1, across));
    return mix(color, vec4(prism, 1.0), 0.8 * film);
}
