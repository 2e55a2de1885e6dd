// A warm dark room: striped paper, a shelf and a counter, in one pool of lamplight.

#include "bar/bottles.glsl"

layout(set = 1, binding = 1) uniform Room {
    vec3 paper;
    float shelf;
    vec3 stripes;
    float lamp_width;
    bool has_bottles;
};

const float STRIPE_PERIOD = 19.0 * MM;
// How far down the picture the top of each board reaches, and then its front.
const vec2 COUNTER = vec2(54.0, 22.0) * MM;
const vec2 SHELF = vec2(13.0, 17.0) * MM;
const vec3 WOOD = vec3(0.56, 0.31, 0.16);
const vec3 GLOOM = vec3(0.15, 0.11, 0.13);
const vec3 LAMPLIGHT = vec3(1.0, 0.93, 0.8);

// Its stripes are ruled, so that any bend in them is the glass's doing.
vec3 wallpaper(vec2 at) {
    float from_stripe = abs(fract(at.x / STRIPE_PERIOD + 0.5) - 0.5) * STRIPE_PERIOD;
    float ink = inside(from_stripe - 0.2 * STRIPE_PERIOD) + 0.7 * along(from_stripe - 0.29 * STRIPE_PERIOD, 0.55 * MM);
    return mix(paper, stripes, ink * (0.92 + 0.1 * tooth(at))) * (1.0 + 0.05 * grain(at, vec2(0.3)).x);
}

vec3 wood(vec2 at) {
    float figure = grain(at, vec2(1.9, 0.09)).x, fibre = grain(at, vec2(0.7, 0.03)).w;
    float rings = abs(fract(3.5 * figure + at.y / (5.0 * MM)) - 0.5);
    return WOOD * (1.0 + 0.16 * figure + 0.12 * fibre - 0.2 * ramp(0.2, 0.0, rings) * ramp(1.6 * MM, 0.6 * MM, pixel));
}

// A board whose top meets the wall where `at.y` is 0.
vec3 with_board(vec3 color, vec2 at, vec2 board) {
    float to_front = at.y + board.x, to_underside = to_front + board.y;
    vec3 top = wood(at) * mix(1.12, 0.62, ramp(-min(board.x, 25.0 * MM), 0.0, at.y));
    vec3 face = mix(top, 0.5 * wood(at + 0.4), inside(to_front));
    face = mix(face, vec3(0.95, 0.72, 0.45), 0.55 * pencil(at, to_front - 0.8 * MM, 0.9 * MM));
    color = mix(color, face, inside(at.y) * inside(-to_underside));
    float nearest = min(abs(at.y), min(abs(to_front), abs(to_underside)));
    return mix(color, 0.6 * LEAD, pencil(at, nearest, 0.7 * MM));
}

vec4 paint(vec2 at) {
    vec2 drawn = unsteady(at), over_shelf = drawn - vec2(0.0, shelf);
    float under_shelf = -over_shelf.y - SHELF.x - SHELF.y, under_counter = -drawn.y - COUNTER.x - COUNTER.y;
    vec3 color = with_board(with_board(wallpaper(at), drawn, COUNTER), over_shelf, SHELF);
    color = mix(color, 0.35 * wood(drawn.yx), inside(0.4 * MM - under_counter));
    if (has_bottles) {
        color *= 1.0 - 0.4 * inside(-over_shelf.y);
        if (abs(over_shelf.y - 30.0 * MM) < 40.0 * MM) color = with_bottles(color, over_shelf + vec2(0.0, 0.5 * SHELF.x));
    }

    vec2 from_lamp = (at - vec2(0.0, 0.3 * shelf)) / (lamp_width * vec2(0.52, 0.34));
    float lit = exp(-dot(from_lamp, from_lamp));
    lit *= 1.0 - 0.7 * inside(-under_shelf) * ramp(34.0 * MM, -6.0 * MM, under_shelf);
    color *= mix(GLOOM, LAMPLIGHT, lit) * (1.0 + 0.045 * tooth(at));
    float shading = hatching(at, 0.95, 2.3 * MM, 1.15 - 1.5 * lit) + hatching(at, -0.6, 2.6 * MM, 0.9 - 2.2 * lit);
    return vec4(color * (1.0 - 0.3 * shading), 1.0);
}
