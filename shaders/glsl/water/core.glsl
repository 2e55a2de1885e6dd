// The frame of a water style. Include this and define `style`.

#ifndef WATER_CORE
#define WATER_CORE

#include "frame/object.glsl"
#include "water/depth.glsl"
#include "water/foam.glsl"
#include "water/mask.glsl"
#include "water/ripples.glsl"
#include "water/waves.glsl"
#ifdef RIVER
#include "water/river.glsl"
#endif
#if WAKES > 0
#include "water/wakes.glsl"
#endif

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
    float foam;           // at contacts, and in wakes and rapids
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

    vec2 across = dFdx(surface_rest), down = dFdy(surface_rest);
    float pixel = sqrt(length(across) * length(down));
    Wave wave = wave_at(surface_rest, pixel);
    float froth = 0.0;
#ifdef RIVER
    point.drifting = STREAKS * surface_rest + water.drift_origin;
    wave = scaled(wave, course_along.w, vec2(0.0));
    froth = river_material().a;
#else
    point.drifting = surface_rest + water.drift_origin;
#endif
    vec3 area = wave_area(wave);
    Detail detail = wind_ripples(surface_rest + ripple_origin, across, down);
    add_rain(detail, surface_rest + ripple_origin, pixel);
    point.wave_normal = normalize(area);
    point.normal = normalize(area / area.y - vec3(detail.slope.x, 0.0, detail.slope.y));
#ifdef RIVER
    point.wave_normal = on_course(point.wave_normal);
    point.normal = on_course(point.normal);
#endif
#if WAKES > 0
    vec3 wake = wake_at(surface_position.xz, pixel);
    point.normal = normalize(point.normal - point.normal.y * vec3(wake.x, 0.0, wake.y));
    // Flat styles have no light to show a slope by, so the steepest rings also foam.
    froth = max(froth, max(wake.z, 0.5 * (1.0 - object.lit_share) * ramp(0.05, 0.25, length(wake.xy))));
#endif
    point.lost_slope = wave.lost_slope + detail.lost_slope;
    point.height = wave.offset.y / max(waves.swing, 1e-4);
    point.churn = max(crest_foam * ramp(0.92, 0.4, area.y), 0.8 * froth);
    point.flecks = detail.foam;

    float seen = point.from_below ? BOTTOMLESS : depth_seen(surface_position, point.screen_uv);
    float nearness = ramp(5.0, 3.5, seen / max(FOAM_END * foam_distance, 1e-4) + 2.5);
    point.depth = max(seen - wave.offset.y * ramp(0.0, 4.0 * waves.swing + 1e-4, seen), 0.0);
    point.shore_depth = nearness > 0.0 ? mix(seen, depth_below(surface_position, point.screen_uv, seen), nearness) : seen;
#ifdef RIVER
    point.depth = within_river(point.depth);
#endif
    point.noise = foam_noise(point.drifting);
    point.foam = max(contact_foam(point.shore_depth, point.noise), patchy_foam(froth, point.noise));
    return point;
}

void main() {
#ifdef GEOMETRY
    out_color = vec4(describe().normal, 1.0);
#elif defined(RIVER)
    Water point = describe();
    vec3 color = style(point) * mix(river_material().rgb, vec3(1.0), point.foam);
    out_color = vec4(clamp(color, 0.0, MAX_RADIANCE), 1.0) * saturate(course_across.w);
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
