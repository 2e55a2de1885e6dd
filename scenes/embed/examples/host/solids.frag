#version 450
// The host's own picture, by rays: a tiled bed, a row of balls and a sky, with their depth.

layout(push_constant) uniform Frame {
    vec4 eye, right, down, forward;     // `right` and `down` reach the picture's edges at one metre
    vec2 size;
    vec2 depth_line;                    // device depth is x + y / depth
    float far_depth;
};
layout(location = 0) out vec4 color;

const vec3 TO_SUN = vec3(0.695, 0.695, 0.186), HORIZON = vec3(0.73, 0.75, 0.75), ZENITH = vec3(0.047, 0.2, 0.6);
const float BED = -1.2;

void main() {
    vec2 place = 2.0 * gl_FragCoord.xy / size - 1.0;
    vec3 ray = forward.xyz + place.x * right.xyz + place.y * down.xyz, normal = vec3(0.0, 1.0, 0.0);
    float depth = ray.y < 0.0 ? (BED - eye.y) / ray.y : 1e9;
    vec2 tile = floor(eye.xz + depth * ray.xz);
    vec3 paint = mix(vec3(0.75, 0.66, 0.48), vec3(0.5, 0.42, 0.28), mod(tile.x + tile.y, 2.0));
    for (int ball = 0; ball < 4; ball++) {
        vec3 away = eye.xyz - vec3(2.6 * ball - 4.2, 0.2, -2.5 - 0.8 * ball);
        float along = -dot(away, ray) / dot(ray, ray), inside = 1.0 - dot(away + along * ray, away + along * ray);
        if (inside <= 0.0 || along - sqrt(inside / dot(ray, ray)) > depth) continue;
        depth = along - sqrt(inside / dot(ray, ray));
        normal = away + depth * ray;
        paint = ball % 2 == 0 ? vec3(0.62, 0.16, 0.06) : vec3(0.7, 0.45, 0.06);
    }
    vec3 lit = paint * (vec3(0.2, 0.3, 0.5) * (0.7 + 0.3 * normal.y) + vec3(1.0, 0.92, 0.8) * max(dot(normal, TO_SUN), 0.0));
    bool is_sky = depth > 400.0;
    color = vec4(is_sky ? mix(ZENITH, HORIZON, exp(-7.0 * max(normalize(ray).y, 0.0))) : lit, 1.0);
    gl_FragDepth = is_sky ? far_depth : depth_line.x + depth_line.y / depth;
}
