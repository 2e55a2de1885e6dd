// The only thing that the lamp lights: a band along the wall, whose normals point sideways.

#include "bar/glass.glsl"

layout(set = 1, binding = 6) uniform Lamp {
    vec2 lamp;
};

// The band's middle and half its width, in half widths of the cavity.
const vec2 BAND = vec2(0.81, 0.085);
// How far the normals tip up and down towards the band's ends, in radians. This is what makes the arc slide.
const float CURVE = 0.6;
// The angle between a normal and the lamp at which the arc ends.
const float SPREAD = 0.52;

vec4 paint(vec2 at) {
    float e = across(at), height = 2.0 * (at.y - bottom) / (brim - bottom) - 1.0;
    vec2 normal = vec2(sign(e) * cos(CURVE * height), sin(CURVE * height));
    vec2 to_lamp = lamp - vec2(0.0, (bottom + brim) / 2.0);
    float facing = dot(normal, to_lamp) / max(length(to_lamp), 1e-6);
    float lit = ramp(cos(SPREAD), 1.0, facing) * ramp(-0.85, -0.45, height) * ramp(0.8, 0.55, height);

    float from_middle = abs(abs(e) - BAND.x) / BAND.y, radius = row_at(at.y).y;
    float arc = inside((from_middle - 0.62 * sqrt(lit)) * BAND.y * radius) * ramp(0.0, 0.15, lit);
    float sheen = 0.25 * lit * ramp(1.0, 0.4, from_middle);
    float cover = max(arc * (has_pencil ? 0.9 + 0.15 * tooth(at) : 0.9), sheen);
    return over(BLANK, CHALK, cover * in_cavity(at) * step(from_middle, 1.0));
}
