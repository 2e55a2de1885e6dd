// The drawing of the cup, over all that it holds.

#include "bar/glass.glsl"

layout(set = 1, binding = 6) uniform Drawing {
    float darkness;   // from 0 for a drawing in white to 1 for one in black
};

// How far under the cavity thick glass carries the drink's colour.
const float GLOW_DEPTH = 26.0 * MM;

vec4 paint(vec2 at) {
    vec4 drawing = sprite_at(at, 0.0);
    // A pale edge keeps a dark line from being lost in a dark room.
    float halo = mix(0.1, 0.6, ramp(0.5, 0.75, darkness)) * ramp(0.0, 0.22, sprite_at(at, 1.0).a);
    vec4 under = over(BLANK, CHALK, halo * (1.0 - 0.6 * in_cavity(at)));
    if (band_count > 0) {
        float wet = ramp(0.0, 6.0 * MM, surface_center.y - at.y) * ramp(bottom - GLOW_DEPTH, bottom, at.y);
        float glow = wet * ramp(1.3, 1.0, abs(at.x) / widest) * ramp(0.95, 0.6, drawing.a);
        // Thick glass gathers that light in its middle.
        float gathered = ramp(1.0, 0.0, length(vec2(at.x / widest, (bottom - at.y) / GLOW_DEPTH)));
        vec3 color = drink_at(at).rgb;
        drawing.rgb *= mix(vec3(1.0), 1.15 * color, 0.8 * glow);
        under = over(under, 1.2 * color, 0.8 * wet * gathered * ramp(0.05, 0.25, drawing.a) * (1.0 - in_cavity(at)));
    }
    return drawing + (1.0 - drawing.a) * under;
}
