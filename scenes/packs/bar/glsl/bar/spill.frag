// What has gone over the brim: runs down the wall, and a puddle that holds its volume.

#include "bar/glass.glsl"

layout(set = 1, binding = 6) uniform Spill {
    vec3 stream_color;
    float puddle;   // the radius that it would have with no cup in it
};

// The puddle at which the runs have their full length.
const float FULL_RUN = 20.0 * MM;

float to_runs(vec2 at) {
    float nearest = 1.0;
    vec2 row = row_at(at.y);
    for (int run = 0; run < 4; run++) {
        vec3 own = random_in(vec2(run, 0.0), 9u);
        float e = -0.6 + 0.42 * float(run) + 0.15 * own.x, start = near_arc(at.x, brim);
        float end = mix(start, bottom + 0.25 * widest, saturate(puddle / FULL_RUN) * (0.3 + 0.7 * own.y));
        vec2 from_run = vec2(at.x - row.x - e * row.y + 0.5 * MM * sin(170.0 * at.y + 9.0 * own.z), min(at.y - end, 0.0));
        float radius = MM * (1.0 + 0.7 * ramp(6.0 * MM, 0.0, at.y - end) + 2.5 * square(ramp(9.0 * MM, 0.0, start - at.y)));
        nearest = min(nearest, max(length(from_run) - radius, at.y - start));
    }
    return nearest;
}

vec4 wet(vec4 color, vec2 at, float edge) {
    color = over(color, mix(stream_color, CHALK, 0.1), 0.85 * inside(edge));
    color = over(color, CHALK, 0.55 * pencil(at, edge + 0.8 * MM, 0.45 * MM) * saturate(0.5 + 2.0 * grain(at, vec2(0.12)).x));
    return over(color, 0.5 * deepened(stream_color, 2.0), 0.8 * pencil(at, edge, 0.4 * MM));
}

vec4 paint(vec2 at) {
    vec2 from_foot = at - vec2(0.0, TILT * foot_radius);
    float radius = length(vec2(foot_radius, puddle));
    vec2 around = normalize(from_foot / vec2(1.0, TILT) + 1e-9);
    radius += (radius - foot_radius) * 0.6 * noise_at(0.13 * around, 3.0).x;
    float behind_cup = step(0.0, from_foot.y) * inside(abs(at.x) - foot_radius);
    float hidden = max(behind_cup, inside(to_ellipse(from_foot, foot_radius * vec2(1.0, TILT))));
    vec4 color = wet(BLANK, at, to_ellipse(from_foot, radius * vec2(1.0, TILT))) * (1.0 - hidden);
    return wet(color, at, to_runs(at)) * ramp(0.0, 3.0 * MM, puddle);
}
