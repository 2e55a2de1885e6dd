// Two flat colours and bold foam.

#include "water/sample.glsl"

vec3 style(Water point) {
    vec3 color = to_linear(point.from_below ? mix(water.shallow, water.deep, 0.3 - 0.3 * point.height) : depth_color(point.depth));
    return into_horizon(mix(color, foam_color, max(point.foam, point.flecks)), point.position);
}
