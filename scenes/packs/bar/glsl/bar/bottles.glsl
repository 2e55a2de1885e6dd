// A row of bottles, each its own shape.

#ifndef BAR_BOTTLES
#define BAR_BOTTLES

#include "bar/pencil.glsl"

const float BOTTLE_SPACING = 31.0 * MM;

vec3 bottle_color(float choice) {
    if (choice < 0.25) return vec3(0.25, 0.5, 0.3);
    if (choice < 0.55) return vec3(0.85, 0.48, 0.13);
    if (choice < 0.72) return vec3(0.62, 0.13, 0.15);
    return choice < 0.86 ? vec3(0.66, 0.72, 0.66) : vec3(0.2, 0.42, 0.55);
}

// `at` is over the shelf.
vec3 with_bottles(vec3 color, vec2 at) {
    float slot = floor(at.x / BOTTLE_SPACING);
    vec3 shape = random_in(vec2(slot, 0.0), 21u), look = random_in(vec2(slot, 1.0), 21u);
    if (look.z < 0.12) return color;
    float girth = mix(9.0, 13.0, shape.x) * MM, height = mix(66.0, 48.0, 0.5 * (shape.x + shape.y)) * MM;
    float x = at.x - (slot + 0.5) * BOTTLE_SPACING - (look.y - 0.5) * (BOTTLE_SPACING - 2.0 * girth - 2.0 * MM);
    float slope = mix(0.06, 0.17, shape.z) * height, shoulder = (at.y - 0.63 * height) / slope;
    float cap = inside(height - 7.0 * MM - at.y), radius = mix(girth, 3.3 * MM + 0.5 * MM * cap, ramp(-1.0, 1.0, shoulder));
    float steepness = 0.75 * (girth - 3.3 * MM) / slope * saturate(1.0 - shoulder * shoulder);
    float edge = to_box(vec2(x, at.y - height / 2.0), vec2(radius, height / 2.0), 1.8 * MM) / length(vec2(1.0, steepness));

    float side = x / radius, is_wet = inside(at.y - height * (0.45 + 0.35 * look.y));
    vec3 glass = bottle_color(look.x);
    vec3 bottle = mix(mix(color, glass, 0.4), glass * (1.1 - 0.45 * side * side), is_wet);
    float label = to_box(vec2(x, at.y - 0.27 * height), vec2(0.76 * girth, (0.11 + 0.06 * shape.y) * height), 4.0 * MM * shape.z);
    float print = pencil(at, at.y - 0.3 * height, 1.3 * MM) + 0.6 * pencil(at, at.y - 0.23 * height, 0.5 * MM);
    bottle = mix(bottle, mix(vec3(0.9, 0.82, 0.64), 0.5 * glass, print * inside(label + 2.2 * MM)), inside(label));
    bottle = mix(bottle, look.y < 0.5 ? vec3(0.8, 0.62, 0.26) : vec3(0.45, 0.12, 0.11), cap);
    bottle = mix(bottle, LEAD, 0.6 * hatching(at, 0.95, 1.3 * MM, 1.3 * side) + 0.5 * pencil(at, label, 0.35 * MM));
    bottle = mix(bottle, CHALK, 0.7 * pencil(at, x + 0.6 * radius, 0.12 * radius) * ramp(0.42, 0.5, at.y / height) * (1.0 - cap));
    return mix(mix(color, bottle, inside(edge)), 0.6 * LEAD, pencil(at, edge, 0.6 * MM));
}

#endif
