// The waves of the shallows. The pack's `shore/surf.rs` is its twin, and explains the constants that they share.

#ifndef SHORE_SURF
#define SHORE_SURF

#include "sea/patchwork.glsl"
#include "shore/chart.glsl"

const float BREAKING = 0.78;
const float OWN_DEPTH = 0.3;
const float MEAN_HEIGHT = 0.75;
const float BORE = 0.62;
const float LEAN = 0.5;
const float RUN_UP = 2.2;
const float FILM = 0.025;
// A lip turns about this point, in heights from under the crest, by up to so many radians.
const vec2 TUBE = vec2(1.1, 0.5);
const float MOST_CURL = 2.9;
// How high the lumps of whitewater stand, in heights of their wave.
const float LUMPS = 0.3;

struct Surf {
    vec3 offset;
    vec2 gains;        // of the open sea's first cascade, and of its others
    float height;      // of this wave
    float hump;        // from 0 in the trough to 1 on the crest
    float ahead;       // of the crest, in radians
    float toe;         // where its front ends
    float excess;      // over 1 if it has broken
    float steep;       // 1 if it is as high as the depth allows
    float roller;      // 1 in the whitewater that it pushes
    float lip;         // 1 at the thin edge of a curl
    float thickness;   // of the water, in metres
};

// `later` is in radians.
float set_at(int index, Sounding here, float later) {
    vec4 set = shore.sets[index];
    return set.z * sin(set.x * (here.phase - later) + set.y * here.across - set.w);
}

float unbroken_height(Sounding here, float later) {
    return MEAN_HEIGHT * sea.sea_height * (1.0 + set_at(0, here, later) + set_at(1, here, later) + set_at(2, here, later));
}

float hump_of(float cosine, float sharpness) {
    float trough = exp(-2.0 * sharpness);
    return (exp(sharpness * (cosine - 1.0)) - trough) / (1.0 - trough);
}

float mean_of_hump(float sharpness) { return inversesqrt(4.0 + TAU * sharpness * sharpness / (sharpness + 1.2)); }

// How much of a wave is whitewater. One that plunges stays clear until its lip lands.
float broken_share(Sounding here, float excess) { return ramp(mix(0.97, 1.2, here.plunge), mix(1.2, 1.34, here.plunge), excess); }

// How the crest and its face move as they turn about the tube, in heights. No two points ever meet, as it is a twist.
vec2 curled(vec2 point, float angle) {
    vec2 arm = point - TUBE;
    vec2 twisted = times(arm, turned_by(-angle * exp(-length_squared(arm)) * (0.1 + 1.4 * point.y * point.y * point.y)));
    return twisted - arm - vec2(0.0, 0.1 * angle * point.y * point.y * exp(-0.3 * square(arm.x)));
}

// Whitewater boils, in lumps that go along with its wave.
float lumps_at(Sounding here, Surf surf, float later, float spacing) {
    float size = shore.greatest_height, turned = shore.turned + later;
    vec2 place = vec2(here.across / length(shore.across), surf.ahead / max(length(here.wave), 1e-3)) / (9.0 * size);
    float level = log2(max(spacing / size * 28.0, 2.0));
    vec2 both = vec2(noise_at(place + vec2(0.0, 2.0 * turned / TAU), level).x, noise_at(1.7 * place - vec2(turned / TAU, -3.0 * turned / TAU), level).w);
    return 1.3 * (abs(both.x) + 0.7 * abs(both.y)) - 0.45;
}

// `later` is in radians. Samples are `spacing` apart.
Surf surf_at(Sounding here, float later, float spacing) {
    Surf surf = Surf(vec3(0.0), vec2(here.shelter, 0.5 + 0.5 * here.shelter), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, here.depth);
    if (here.share <= 0.0) return surf;
    float unbroken = unbroken_height(here, later), wavenumber = max(length(here.wave), 1e-6);
    surf.ahead = mod(here.phase - shore.turned - later + set_at(3, here, later) + set_at(4, here, later) + PI, TAU) - PI;

    float room = BREAKING * length(vec2(max(here.depth, 0.0), OWN_DEPTH * shore.greatest_height));
    surf.excess = unbroken / max(here.survivor, 1e-6);
    float height = here.gain * min(unbroken, here.survivor * mix(1.0, BORE, ramp(1.1, 1.7, surf.excess)));
    float nearness = min(here.gain * min(unbroken, here.survivor) / room, 1.0);
    surf.height = height;
    surf.steep = square(square(nearness));
    float back = 0.05 + square(nearness) * (2.5 - 2.0 * ramp(1.1, 2.0, surf.excess));
    float front = back + surf.steep * 2.8 / (square(wavenumber * height) + 0.007 + square(wavenumber * spacing));
    surf.hump = hump_of(cos(surf.ahead), surf.ahead > 0.0 ? front : back);
    surf.toe = min(2.6 * inversesqrt(front), 2.0);

    float run_up = RUN_UP * height + 1e-6, climb = min(max(-here.depth, 0.0) / run_up, 1.15);
    float ashore = ramp(OWN_DEPTH * shore.greatest_height, 0.0, here.depth);
    float rise = height * (surf.hump - (1.0 - ashore) * 0.5 * (mean_of_hump(front) + mean_of_hump(back)));
    rise = (rise - height * climb) * (1.0 - 0.7 * ramp(0.0, 0.4, climb));
    surf.thickness = rise + max(here.depth, 0.0);
    float film = FILM * (ramp(0.95, 0.45, fract(-surf.ahead / TAU)) * ramp(1.0, 0.9, climb) * 1.5 - 0.5);
    rise = max(rise, film - max(here.depth, 0.0)) + here.gentleness * climb * run_up;
    float sway = height * (LEAN * surf.steep * square(surf.hump) - 0.5 * square(1.0 - nearness) * sin(surf.ahead)) * (1.0 - ashore);

    float broken = broken_share(here, surf.excess) * ramp(0.15, 0.6, surf.steep), forward = surf.ahead / wavenumber / max(height, 1e-3);
    surf.roller = broken * ramp(-2.5, -0.3, forward) * ramp(mix(0.5, 1.15, broken) * surf.toe, mix(0.3, 0.8, broken) * surf.toe, surf.ahead);
#ifndef NO_LUMPS
    if (surf.roller > 0.0) rise += LUMPS * min(height, max(surf.thickness, 0.0)) * surf.roller * lumps_at(here, surf, later, spacing);
#endif
    float curl = here.plunge * surf.steep * ramp(0.95, 1.27, surf.excess) * ramp(1.5, 1.3, surf.excess) * (1.0 - ashore);
    surf.lip = ramp(0.0, 0.3, curl) * ramp(0.8, 0.0, abs(forward + 0.1));
#ifndef RAYS_REFRACTOR
    vec2 thrown = height * curled(vec2(forward + LEAN * square(surf.hump), surf.hump), MOST_CURL * curl);
    sway += thrown.x;
    rise += thrown.y;
#endif

    vec2 weights = turned_by(0.5 * PI * here.share);
    surf.offset = weights.y * vec3(sway * here.wave / wavenumber, rise).xzy;
    surf.gains *= vec2(weights.x, 1.0 - here.share * (1.0 - ramp(0.0, 0.8 * shore.greatest_height, surf.thickness)));
    return surf;
}

// The dense foam, the lace and the bubbles of surf. A bore leaves foam that thins until the next one comes.
vec3 froth_of(Sounding here, Surf surf) {
    if (here.share <= 0.0) return vec3(0.0);
    float passed = mod(surf.toe - surf.ahead, TAU), age = passed / max(shore.pace, 1e-3);
    float afoot = ramp(0.25, 0.7, here.gain * here.survivor / (BREAKING * length(vec2(max(here.depth, 0.0), OWN_DEPTH * shore.greatest_height))));
    float last = afoot * broken_share(here, unbroken_height(here, surf.toe - passed) / max(here.survivor, 1e-6)) * ramp(0.0, surf.toe, passed);
    float usual = afoot * ramp(0.85, 1.6, MEAN_HEIGHT * sea.sea_height / max(here.survivor, 1e-6));
    // Sand drinks the foam of a thin sheet, but for its leading edge.
    float afloat = ramp(0.0, 0.06 * shore.greatest_height, surf.thickness);
    float dense = max(max(surf.roller, 0.55 * surf.lip * surf.lip), last * afloat * exp(-age / (0.7 + 0.6 * surf.height)));
    float lace = afloat * max(0.62 * last * ramp(TAU, 0.5, passed), 0.24 * usual);
    return here.share * vec3(dense, lace, afloat * max(max(surf.roller, last * ramp(TAU, 0.0, passed)), 0.35 * usual));
}

#endif
