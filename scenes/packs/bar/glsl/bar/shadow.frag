// What a glass casts on the counter: a shadow, and in it the light that has come through the drink.

#include "bar/glass.glsl"

vec4 paint(vec2 at) {
    vec2 foot = vec2(0.0, TILT * foot_radius), radii = foot_radius * vec2(1.0, TILT);
    float contact = ramp(3.5 * MM, -1.0 * MM, to_ellipse(at - foot + vec2(0.0, 0.4 * MM), radii));

    vec2 cast_center = foot + widest * vec2(0.55, -0.13);
    float cast_radius = length((at - cast_center) / (widest * vec2(1.35, 0.25)));
    float shade = ramp(1.05, 0.7, cast_radius);
    vec4 color = over(BLANK, 0.3 * LEAD, 0.32 * shade + 0.4 * hatching(at, 0.3, 1.4 * MM, shade));
    if (band_count > 0) {
        vec2 focus = (at - cast_center - widest * vec2(0.25, -0.06)) / (widest * vec2(0.75, 0.12));
        float fullness = ramp(0.0, 0.3, (surface_center.y - bottom) / (brim - bottom));
        float caustic = fullness * exp(-1.6 * dot(focus, focus)) * (1.0 + 0.2 * tooth(at));
        color = over(color, mix(band_colors[0].rgb, CHALK, 0.25 * caustic), 0.8 * caustic);
    }
    return over(color, 0.3 * LEAD, 0.55 * contact);
}
