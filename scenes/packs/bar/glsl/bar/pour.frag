// The bottle, and the stream from it to the surface.

#include "bar/glass.glsl"

layout(set = 1, binding = 6) uniform Pour {
    vec3 stream_color;
    float bottle;         // from 0 when it is away to 1
    vec2 stream;          // how long its tail and its head have fallen, as shares of the whole fall
    float spout_height;
};

const float STREAM_RADIUS = 2.1 * MM;
// How far the bottle is tipped, in radians.
const float TIP = 0.3;
// How far over its mouth the drink in it stands.
const float BOTTLE_LEVEL = 24.0 * MM;

vec4 falling(vec2 at) {
    float landing = surface_center.y + head, fallen = (spout_height - at.y) / max(spout_height - landing, MM);
    float x = at.x - surface_center.x - 7.0 * MM * square(saturate(1.0 - (spout_height - at.y) / (22.0 * MM)));
    // It speeds up as it falls, and so thins.
    float beads = sin(26.0 * sqrt(max(fallen, 0.0)) - 42.0 * view.time);
    float radius = STREAM_RADIUS * (1.0 + 0.1 * fallen * beads) / pow(1.0 + 3.0 * max(fallen, 0.0), 0.25);
    radius *= (stream.x > 0.0 ? ramp(0.0, 0.2, fallen - square(stream.x)) : 1.0) * (1.0 + 0.9 * ramp(0.94, 1.02, fallen));
    float ends = max(-fallen, fallen - square(stream.y)) * (spout_height - landing), side = x / max(radius, 1e-6);
    vec3 color = mix(deepened(stream_color, 1.0 + 0.6 * ramp(0.0, 1.0, side)), CHALK, (0.6 + 0.2 * beads) * ramp(0.4, 0.1, abs(side + 0.35)));
    return over(BLANK, color, along(x, 2.0 * radius) * inside(ends));
}

// Drops that leap from where the stream lands.
vec4 with_splash(vec4 color, vec2 at) {
    for (int drop = 0; drop < 6; drop++) {
        float age = 2.6 * view.time + float(drop) / 6.0, flown = fract(age);
        vec3 own = random_in(vec2(floor(age), drop), 8u);
        vec2 leap = vec2((drop % 2 == 0 ? 1.0 : -1.0) * (0.2 + 0.3 * own.x) * surface_radii.x, (16.0 + 26.0 * own.y) * MM);
        vec2 place = surface_center + vec2(0.0, head) + leap * vec2(flown, flown * (1.0 - flown));
        color = over(color, mix(stream_color, CHALK, 0.45), inside(distance(at, place) - (0.45 + 0.45 * own.z) * MM));
    }
    return color;
}

// `at` runs along the bottle from its mouth. `height` is over the mouth, where the drink in it lies level.
vec4 tipped_bottle(vec2 at, float height) {
    float lip = 1.3 * MM * ramp(7.0 * MM, 5.5 * MM, at.x);
    float radius = 7.0 * MM + lip + 2.0 * MM * saturate(at.x / (45.0 * MM)) + 20.0 * MM * ramp(40.0 * MM, 74.0 * MM, at.x);
    float edge = to_box(at - vec2(95.0 * MM, 0.0), vec2(95.0 * MM, radius), mix(1.5, 6.0, step(0.1, at.x)) * MM);
    float side = at.y / radius, wet = inside(edge + 1.8 * MM * ramp(0.0, 3.0 * MM, at.x)) * inside(height - BOTTLE_LEVEL);
    vec4 color = over(BLANK, vec3(0.8, 0.84, 0.78), 0.36);
    color = over(color, deepened(stream_color, 1.0 + 0.9 * side * side) * (0.9 + 0.1 * side), 0.95 * wet);

    float label = to_box(at - vec2(122.0 * MM, 0.0), vec2(34.0 * MM, radius), 0.0);
    float seal = length(at - vec2(122.0 * MM, 0.0)) - 12.0 * MM;
    vec3 print = mix(vec3(0.93, 0.86, 0.7), 0.7 * deepened(stream_color, 2.0), inside(seal) - pencil(at, seal + 2.5 * MM, 0.7 * MM));
    color = over(color, print * (0.9 + 0.1 * side), inside(label));
    color = over(color, LEAD, 0.7 * max(pencil(at, label, 0.5 * MM), pencil(at, label + 3.5 * MM, 0.4 * MM)));
    color = over(color, LEAD, 0.55 * hatching(at, 0.7, 1.5 * MM, -1.4 * side - 0.3));
    color = over(color, CHALK, 0.8 * pencil(at, at.y - 0.62 * radius, 0.15 * radius) * ramp(9.0 * MM, 16.0 * MM, at.x));
    color = over(color, LEAD, 0.7 * pencil(at, at.x - 7.0 * MM, 0.45 * MM));
    return over(color * inside(edge), LEAD, pencil(at, edge, 0.85 * MM));
}

vec4 paint(vec2 at) {
    vec4 color = falling(at);
    if (stream.y >= 1.0 && stream.x < 1.0 && distance(at, surface_center) < widest + head) color = with_splash(color, at);
    vec2 from_mouth = at - vec2(surface_center.x + 5.0 * MM, spout_height + 4.0 * MM) - (1.0 - bottle) * vec2(20.0, 8.0) * MM;
    vec4 held = bottle * tipped_bottle(unsteady(turned(from_mouth, -TIP * bottle)), from_mouth.y);
    return held + (1.0 - held.a) * color;
}
