// A wheel of citrus on the rim, or a fruit on a pick that leans against it.

#include "bar/glass.glsl"

const int LEMON = 1, LIME = 2, CHERRY = 3;

layout(set = 1, binding = 6) uniform Garnish {
    int garnish;
    float garnish_lift;   // how far it has yet to fall
};

const float WHEEL_RADIUS = 17.0 * MM;
const float SEGMENTS = 9.0;

vec4 wheel(vec2 at, vec3 peel, vec3 flesh) {
    float radius = length(at), edge = radius - WHEEL_RADIUS;
    float turn = SEGMENTS * (atan(at.y, at.x + 1e-9) / TAU + 0.03), side = abs(fract(turn) - 0.5);
    // Each segment is a wedge with round corners.
    vec2 beyond = vec2((side - 0.5) * TAU / SEGMENTS * radius + 0.55 * MM, edge + 3.2 * MM) + 1.3 * MM;
    float segment = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - 1.3 * MM;
    float fibres = noise_at(vec2(turn / 3.0, radius / (150.0 * MM)), 1.0).x;

    vec3 color = mix(mix(CHALK, flesh, 0.2), peel, inside(-edge - 1.8 * MM));
    color = mix(color, deepened(flesh, 0.75 + 0.5 * radius / WHEEL_RADIUS + 0.7 * fibres), inside(segment));
    color = mix(color, 0.7 * peel, 0.5 * pencil(at, segment, 0.3 * MM));
    color = mix(color, 0.7 * peel, 0.5 * hatching(at, 0.95, 1.4 * MM, (at.x - at.y) / WHEEL_RADIUS - 0.2));
    return over(over(BLANK, color, inside(edge)), LEAD, pencil(at, edge, 0.65 * MM));
}

vec4 fruit(vec4 under, vec2 at, vec2 radii, vec3 skin) {
    float edge = to_ellipse(at, radii), shade = saturate(0.6 * distance(at / radii, vec2(-0.4, 0.45)));
    vec3 color = deepened(skin, 0.7 + shade) * (1.1 - 0.35 * shade);
    color = mix(color, 0.4 * skin, hatching(at, 0.95, 1.2 * MM, 1.6 * shade - 0.6));
    color = mix(color, CHALK, 0.9 * inside(to_ellipse(turned(at - radii * vec2(-0.38, 0.42), -0.7), radii.y * vec2(0.3, 0.15))));
    return over(over(under, color, inside(edge)), LEAD, pencil(at, edge, 0.6 * MM));
}

// `at` is from the rim, where the pick rests. The pick runs along x.
vec4 pick(vec2 at, float reach) {
    float stick = min(to_segment(at, vec2(-16.0 * MM, 0.0), vec2(reach, 0.0)) - 0.8 * MM, length(at + vec2(17.0 * MM, 0.0)) - 2.0 * MM);
    vec4 color = over(over(BLANK, vec3(0.93, 0.8, 0.56), inside(stick)), LEAD, pencil(at, stick, 0.4 * MM));
    at.x -= 0.55 * reach;
    if (garnish == CHERRY) return fruit(color, at, vec2(8.6, 8.2) * MM, vec3(0.82, 0.1, 0.17));
    color = fruit(color, at, vec2(10.5, 7.4) * MM, vec3(0.56, 0.62, 0.2));
    return fruit(color, at - vec2(7.4 * MM, 0.0), vec2(2.0, 3.2) * MM, vec3(0.88, 0.25, 0.14));
}

vec4 paint(vec2 at) {
    vec2 row = row_at(brim), from_rim = unsteady(at - vec2(row.x - row.y, brim + garnish_lift));
    if (garnish == LEMON) return wheel(from_rim - vec2(-1.0, 4.0) * MM, vec3(0.98, 0.8, 0.14), vec3(0.99, 0.89, 0.42));
    if (garnish == LIME) return wheel(from_rim - vec2(-1.0, 4.0) * MM, vec3(0.33, 0.6, 0.17), vec3(0.72, 0.86, 0.38));
    return pick(turned(from_rim - vec2(2.0 * MM, 0.0), 0.62), min(1.25 * row.y, 48.0 * MM));
}
