// Cold: dew on the wall, and vapour over the rim.

#include "bar/glass.glsl"

layout(set = 1, binding = 6) uniform Mist {
    float chill;   // from 0 to 1
};

const vec3 COLD = vec3(0.93, 0.98, 0.98);
const float DROP_SPACING = 6.0 * MM;
const float VAPOUR_HEIGHT = 38.0 * MM;

vec4 with_drops(vec4 color, vec2 at, float density) {
    vec2 cell = floor(at / DROP_SPACING);
    vec3 own = random_in(cell, 6u);
    float radius = mix(0.35, 1.15, square(random_in(cell, 7u).x)) * MM;
    vec2 from_center = (at - (cell + 0.28 + 0.44 * own.xy) * DROP_SPACING) * vec2(1.0, 0.8);
    float edge = length(from_center) - radius, shown = ramp(0.0, 0.1, density - own.z);
    color *= 1.0 - shown * inside(edge);
    color = over(color, LEAD, 0.3 * shown * along(edge, 0.3 * MM) * saturate(0.5 + from_center.y / radius));
    color = over(color, COLD, 0.6 * shown * along(edge, 0.3 * MM) * saturate(-from_center.y / radius));
    return over(color, vec3(1.0), 0.9 * shown * inside(distance(from_center, radius * vec2(-0.3, 0.35)) - 0.3 * radius));
}

// Three threads that curl as they rise.
float vapour(vec2 at) {
    vec2 row = row_at(brim);
    float height = (at.y - brim) / VAPOUR_HEIGHT, sum = 0.0;
    for (int thread = -1; thread <= 1; thread++) {
        float phase = 2.3 * float(thread), curl = sin(7.0 * height - 1.1 * view.time + phase);
        float x = row.x + row.y * (0.48 * float(thread) * (1.0 + 0.4 * height) + 0.2 * height * curl);
        float breath = 0.6 + 0.4 * sin(3.5 * height - 0.8 * view.time + 1.7 * phase);
        sum += breath * exp(-square((at.x - x) / (row.y * (0.1 + 0.07 * abs(height)))));
    }
    float wisps = noise_at((at - vec2(0.0, 6.0 * MM * view.time)) / (140.0 * MM), 1.0).x;
    return sum * ramp(-0.15, 0.15, height) * ramp(1.0, 0.15, height) * saturate(0.8 + wisps);
}

vec4 paint(vec2 at) {
    float cold_height = max(surface_center.y, mix(bottom, brim, 0.45));
    float cold = chill * in_cavity(at) * ramp(0.0, 9.0 * MM, near_arc(at.x, cold_height) - at.y);
    float e = across(at), bloom = (0.015 + 0.1 * square(square(e))) * (1.0 + 0.5 * tooth(at));
    vec4 dew = with_drops(over(BLANK, COLD, bloom), at, chill * (0.14 + 0.4 * e * e));
    return over(cold * dew, COLD, 0.34 * chill * vapour(at));
}
