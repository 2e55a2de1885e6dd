// The drink's own glow. It is drawn under the ice, and so cannot tint it.

#include "bar/glass.glsl"

const float REACH = 30.0 * MM;

vec4 paint(vec2 at) {
    float y = min(max(at.y, bottom), surface_center.y);
    vec2 row = row_at(y), beyond = vec2(max(abs(at.x - row.x) - row.y, 0.0), at.y - y);
    // Near a round floor, the wider rows above are closer than a place's own.
    float higher = min(y + 0.4 * length(beyond), surface_center.y);
    vec2 wider = row_at(higher);
    float away = min(length(beyond), length(vec2(max(abs(at.x - wider.x) - wider.y, 0.0), at.y - higher)));

    float depth = surface_center.y - bottom;
    vec2 from_core = (at - vec2(row.x, bottom + 0.3 * depth)) / vec2(0.75 * widest, 0.5 * depth + MM);
    float halo = 0.24 * square(square(saturate(1.0 - away / REACH))) * (1.0 - in_cavity(at));
    float core = 0.34 * exp(-1.5 * dot(from_core, from_core)) * in_cavity(at) * ramp(0.0, 4.0 * MM, near_edge(at.x) - at.y);
    vec3 color = drink_at(vec2(at.x, y)).rgb;
    vec3 glow = deepened(color / max(max_component(color), 0.3), 0.85);
    return over(BLANK, glow, (halo + core) * ramp(0.0, 15.0 * MM, depth) * (0.4 + 0.6 * luminance(color)));
}
