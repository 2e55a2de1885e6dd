// The target line: dashes round the front of the glass, and an arrow on each side at the very level.

#include "bar/glass.glsl"

layout(set = 1, binding = 6) uniform Target {
    float target;
    bool is_on_line;
};

const vec3 MET = vec3(0.62, 0.95, 0.6);
const float DASHES = 11.0;
const float ARROW_GAP = 5.0 * MM;
const float ARROW_LENGTH = 5.5 * MM;

vec4 paint(vec2 at) {
    vec2 row = row_at(target), from_middle = at - vec2(row.x, target);
    float turn = acos(clamp(from_middle.x / row.y, -1.0, 1.0)) / PI;
    float dash = ramp(0.36, 0.3, abs(fract(DASHES * turn) - 0.5)) * step(from_middle.y, 0.0);
    float ring = to_ellipse(from_middle, row.y * vec2(1.0, TILT));

    float out_from_tip = abs(from_middle.x) - row.y - ARROW_GAP;
    float arrow = max(0.9 * (abs(from_middle.y) - 0.5 * out_from_tip), out_from_tip - ARROW_LENGTH);
    vec4 color = over(BLANK, LEAD, max(0.55 * dash * along(ring, 1.7 * MM), 0.8 * inside(arrow - 0.5 * MM)));
    return over(color, is_on_line ? MET : CHALK, max(dash * along(ring, 0.9 * MM), inside(arrow)));
}
