// The frame of a water style. Include this and define `style`.

#ifndef WATER_CORE
#define WATER_CORE

#include "frame/object.glsl"
#include "water/depth.glsl"
#include "water/foam.glsl"
#include "water/mask.glsl"
#include "water/ripples.glsl"
#include "water/waves.glsl"

// All that the styles share about a point of the surface.
struct Water {
    vec3 position;
    vec2 screen_uv;
    vec3 to_eye;
    bool from_below;
    vec2 drifting;        // coordinates for patterns that the water carries
    vec3 wave_normal;     // upward
    vec3 normal;          // with ripples and rain
    float lost_slope;     // the mean square slope that is too fine for the pixel
    float height;         // over the calm level, from -1 in the deepest trough to 1
    float churn;          // from 0 to 1: how broken it is, as on a pinched crest
    float depth;          // vertical metres to the captured scene, with the waves' own rise taken out
    float shore_depth;    // the same straight down, from the real surface
    float noise;
    float foam;           // at contacts
    float flecks;         // foam from rain
};

// Linear light.
vec3 style(Water point);

layout(location = 0) in vec3 surface_position;
layout(location = 1) in vec2 surface_rest;
layout(location = 0) out vec4 out_color;

Water describe() {
    Water point;
    point.position = surface_position;
    point.screen_uv = gl_FragCoord.xy / view.size;
    point.to_eye = towards_eye(surface_position);
    point.from_below = !gl_FrontFacing;
    point.drifting = surface_rest + water.drift_origin;

    vec2 across = dFdx(surface_rest), down = dFdy(surface_rest);
    float pixel = sqrt(length(across) * length(down));
    Wave wave = wave_at(surface_rest, pixel);
    vec3 area = wave_area(wave);
    Detail detail = wind_ripples(surface_rest + water.ground_origin, across, down);
    add_rain(detail, surface_rest + water.ground_origin, pixel);
    point.wave_normal = normalize(area);
    point.normal = normalize(area / area.y - vec3(detail.slope.x, 0.0, detail.slope.y));
    point.lost_slope = wave.lost_slope + detail.lost_slope;
    point.height = wave.offset.y / max(waves.swing, 1e-4);
    point.churn = crest_foam * ramp(0.92, 0.4, area.y);
    point.flecks = detail.foam;

    float seen = point.from_below ? BOTTOMLESS : depth_seen(surface_position, point.screen_uv);
    float nearness = ramp(5.0, 3.5, seen / max(FOAM_END * foam_distance, 1e-4) + 2.5);
    point.depth = max(seen - wave.offset.y * ramp(0.0, 4.0 * waves.swing + 1e-4, seen), 0.0);
    point.shore_depth = nearness > 0.0 ? mix(seen, depth_below(surface_position, point.screen_uv, seen), nearness) : seen;
    point.noise = foam_noise(point.drifting);
    point.foam = contact_foam(point.shore_depth, point.noise);
    return point;
}

void main() {
#ifdef GEOMETRY
    out_color = vec4(describe().normal, 1.0);
#else
    out_color = vec4(clamp(style(describe()), 0.0, MAX_RADIANCE), object.lit_share);
#endif
#ifdef MASKED
    if (is_masked(surface_position)) discard;
#endif
}

// An authored colour is left as it is, until an endless sea has to meet the sky.
vec3 into_horizon(vec3 color, vec3 position) {
#ifdef ENDLESS
    vec3 horizon = sky_gradient(-towards_eye(position));
    float hidden = ramp(0.05, 1.0, light.haze * distance(position, view.eye));
    return mix(color, light.plain_sky ? horizon : tone_curve(horizon), hidden);
#else
    return color;
#endif
}

#endif
