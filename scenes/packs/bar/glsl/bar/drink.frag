// All that lies in the cavity: the bent backdrop, the drink's unlit body, and its surface.

#include "bar/refraction.glsl"

layout(set = 1, binding = 6) uniform Drink {
    float stir;     // how hard the surface ripples, from 0 to 1
    bool scrolls;
    bool has_surface;
    bool has_ripples;
    bool has_fizz;
};

const float BUBBLE_SPACING = 5.0 * MM;
// In spacings a second.
const float BUBBLE_SPEED = 3.0;

// Strings of bubbles, each rising at its own pace.
float bubbles(vec2 at, float fizz) {
    vec2 lattice = at / BUBBLE_SPACING;
    vec3 string = random_in(vec2(floor(lattice.x), 0.0), 3u);
    lattice.y -= BUBBLE_SPEED * (0.6 + string.x) * view.time;
    vec3 own = random_in(floor(lattice), 4u);
    if (own.z >= fizz * (0.1 + 0.6 * string.y)) return 0.0;
    float radius = mix(0.25, 0.8, own.x * saturate((at.y - bottom) / (brim - bottom) + 0.3)) * MM;
    vec2 center = 0.25 + 0.5 * vec2(mix(string.z, own.y, 0.3), own.x);
    float edge = distance(fract(lattice), center) * BUBBLE_SPACING - radius;
    return 0.3 * inside(edge) + 0.6 * along(edge, 0.25 * MM);
}

vec3 body(vec2 at, vec3 behind) {
    float fizz, e = across(at);
    vec4 drink = drink_at(at, fizz);
    vec3 color = mix(deepened(drink.rgb, 1.9 - 1.7 * min(luminance(behind), 0.7)) * (0.5 + luminance(behind)), drink.rgb, drink.a);
    if (has_pencil) {
        float depth = saturate((surface_center.y - at.y) / (brim - bottom));
        float shade = square(square(e)) * (0.6 + 0.25 * e) + 0.35 * ramp(0.5, 0.0, depth);
        color = deepened(color, 0.8 + 0.8 * shade) * (1.0 - 0.16 * shade + 0.035 * tooth(at));
        color = mix(color, 0.75 * deepened(color, 1.7), hatching(at, 0.95, 1.7 * MM, 0.9 * shade + 0.25 * e));
    }
    return has_fizz ? mix(color, mix(drink.rgb, CHALK, 0.8), bubbles(at, fizz)) : color;
}

// Rings that spread from the middle, from -1 to 1.
float ripples(float radius) {
    return has_ripples ? stir * sin(19.0 * radius - 13.0 * view.time) * ramp(1.0, 0.25, radius) : 0.0;
}

// Nothing here depends on time but the ellipse's height and its rings, so it cannot slide sideways.
vec3 with_surface(vec3 color, vec2 at) {
    vec2 n = on_surface(at);
    float r2 = dot(n, n);
    float fill = ramp(1.0, 0.86, r2);
    float meniscus = ramp(0.62, 0.97, r2) * ramp(1.04, 0.95, r2);
    float brightness = 0.82 + 0.16 * n.y + 0.55 * meniscus;
    // It catches the light from above, and so is paler than the body.
    vec3 face = mix(1.16 * top_drink().rgb, CHALK, 0.1 + 0.2 * meniscus + 0.35 * max(ripples(sqrt(r2)), 0.0));
    return mix(color, min(face * (brightness + 0.14 * ripples(sqrt(r2))), 1.0), fill);
}

// For contrast: a wave that scrolls makes the drink seem to flow through the glass.
float scrolling_wave(float x) {
    return 2.2 * MM * sin(170.0 * x - 4.0 * view.time) + 0.9 * MM * sin(410.0 * x - 7.0 * view.time);
}

vec4 paint(vec2 at) {
    vec3 color = refracted(at);
    if (band_count > 0) {
        float height = at.y - surface_center.y - (scrolls ? scrolling_wave(at.x) : 0.0);
        color = mix(color, body(at, color), inside(height));
        if (has_surface && scrolls) color = mix(color, mix(top_drink().rgb, CHALK, 0.5), along(height, 1.2 * MM));
        if (has_surface && !scrolls) color = with_surface(color, at);
    }
    return over(BLANK, color, in_cavity(at));
}
