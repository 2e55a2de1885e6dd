// The waves of the shallows. The pack's `shore/surf.rs` is its twin, and explains the constants that they share.

#ifndef SHORE_SURF
#define SHORE_SURF

#include "sea/patchwork.glsl"
#include "shore/chart.glsl"
#include "shore/lip.glsl"
#include "water/lace_map.glsl"

const float BREAKING = 0.78;
const float OWN_DEPTH = 0.3;
const float MEAN_HEIGHT = 0.75;
const float BORE = 0.62;
const float LEAN = 0.5;
const float RUN_UP = 2.2;
const float FILM = 0.025;
const float DRYING = 1.9;
// How high the lumps of whitewater stand, and the burst of a lip that has landed, in heights of their wave.
const float LUMPS = 0.36, BURST = 0.8;
// The width of their pattern, in greatest significant heights.
const float BILLOW_TILE = 3.5;

struct Surf {
    vec3 offset;
    vec3 thrown;       // what a lip adds to that
    vec2 gains;        // of the open sea's first cascade, and of its others
    float height;      // of this wave
    float trough;      // its lowest level
    float hump;        // from 0 in its trough to 1 on the crest
    float ahead;       // of the crest, in radians
    float toe;         // where its front ends
    float excess;      // over 1 if it has broken
    float steep;       // 1 if it is as high as the depth allows
    float roller;      // 1 in the whitewater that it pushes
    float burst;       // 1 where a lip has landed
    float lumps;       // of whitewater, about 0, and least in its creases
    float curl;        // 1 as a lip lands
    float lip;         // 1 at the thin edge of a curl
    float thickness;   // of the water, in metres
};

// `later` is in radians.
float set_at(int index, Sounding here, float later) {
    vec4 set = waves.sets[index];
    return set.z * sin(set.x * (here.phase - later) + set.y * here.across - set.w);
}

float unbroken_height(Sounding here, float later) {
    return MEAN_HEIGHT * waves.sea_height * (1.0 + set_at(0, here, later) + set_at(1, here, later) + set_at(2, here, later));
}

// In radians.
float ahead_of_crest(Sounding here, float later) {
    float lobes = ramp(0.65, 0.1, here.depth / waves.greatest_height) * (set_at(5, here, later) + set_at(6, here, later) + set_at(7, here, later));
    float lead = set_at(3, here, later) + set_at(4, here, later) + min(length(here.wave) * waves.greatest_height, 1.0) * lobes;
    return mod(here.phase - waves.turned - later + lead + PI, TAU) - PI;
}

float hump_of(float cosine, float sharpness) {
    float trough = exp(-2.0 * sharpness);
    return (exp(sharpness * (cosine - 1.0)) - trough) / (1.0 - trough);
}

float mean_of_hump(float sharpness) { return inversesqrt(4.0 + TAU * sharpness * sharpness / (sharpness + 1.2)); }

// How much of a wave is whitewater. One that plunges stays clear until its lip lands.
float broken_share(Sounding here, float excess) { return ramp(mix(0.97, 1.24, here.plunge), mix(1.2, 1.38, here.plunge), excess); }

// How far one that is steep has thrown its lip.
float curl_of(Sounding here, float excess) { return here.share * ramp(0.0, 0.7, here.plunge) * ramp(0.9, 1.24, excess) * ramp(1.6, 1.38, excess); }

// Whitewater boils, in lumps that go along with its wave.
float lumps_at(Sounding here, Surf surf, float later, float spacing) {
    float size = waves.greatest_height, turned = waves.turned + later;
    vec2 place = vec2(here.across / length(waves.across), surf.ahead / max(length(here.wave), 1e-3) - 0.8 * surf.height * surf.hump) / (BILLOW_TILE * size);
    float width = spacing / (BILLOW_TILE * size);
    return billows_at(place - vec2(0.0, 2.0 * turned / TAU), width) + 0.36 * billows_at(2.7 * place.yx - vec2(7.0, 1.0) * turned / TAU, 2.7 * width);
}

// Where a lip has landed it bursts up again, ahead of the crest that threw it: first as spray, and then in a heap.
vec2 burst_at(Sounding here, Surf surf, float forward) {
    if (surf.excess < 1.1 || forward < -0.6 || forward > 3.0) return vec2(0.0);
    vec2 crest = plunge_and_survivor(here.rest - surf.ahead * here.wave / max(length_squared(here.wave), 1e-12));
    float excess = surf.excess * here.survivor / max(crest.y, 1e-6), landed = ramp(0.1, 0.7, crest.x) * ramp(1.15, 1.33, excess) * ramp(2.1, 1.4, excess);
    return landed * ramp(-0.6, 1.2, forward) * ramp(3.0, 1.5, forward) * ramp(0.3, 0.9, surf.steep) * vec2(1.0, ramp(1.35, 1.6, excess));
}

// Fills in a wave's whitewater, and returns how high that stands. `forward` is ahead of the crest, in its heights.
float heap_whitewater(Sounding here, inout Surf surf, float broken, float forward, float later, float spacing) {
    vec2 burst = burst_at(here, surf, forward);
    surf.burst = burst.x;
    if (surf.burst <= 0.0 && (broken <= 0.0 || forward < -2.5 || surf.ahead > 2.0 * surf.toe)) return 0.0;
    surf.lumps = lumps_at(here, surf, later, spacing);
    // It runs ahead in tongues.
    float rolling = broken * ramp(-2.5, -0.3, forward) * ramp(mix(0.5, 1.15, broken) * surf.toe, mix(0.3, 0.9, broken) * surf.toe, surf.ahead - 0.5 * surf.toe * surf.lumps);
    float bursting = max(burst.x * (1.0 + 0.7 * surf.lumps) - 0.04, 0.0);
    surf.roller = max(rolling, ramp(0.0, 0.1, bursting));
    float rolled = LUMPS * min(surf.height, max(surf.thickness, 0.0)) * rolling * (surf.lumps * (0.4 + 0.6 * surf.hump) + 0.2);
    float heaped = BURST * surf.height * burst.y * max(1.0 + 0.7 * surf.lumps, 0.0) * (1.0 - 0.8 * surf.hump) * saturate(here.depth / surf.height + 0.3);
    // A lip would magnify them.
    return rolled * (1.0 - 0.85 * surf.curl * surf.hump) + heaped;
}

// `later` is in radians. Samples are `spacing` apart.
Surf surf_at(Sounding here, float later, float spacing) {
    Surf surf = Surf(vec3(0.0), vec3(0.0), vec2(here.shelter, 0.5 + 0.5 * here.shelter), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, here.depth);
    if (here.share <= 0.0) return surf;
    float unbroken = unbroken_height(here, later), wavenumber = max(length(here.wave), 1e-6);
    surf.ahead = ahead_of_crest(here, later);

    float room = BREAKING * length(vec2(max(here.depth, 0.0), OWN_DEPTH * waves.greatest_height));
    surf.excess = unbroken / max(here.survivor, 1e-6);
    float height = here.gain * min(unbroken, here.survivor * mix(1.0, BORE, ramp(1.1, 1.7, surf.excess)));
    float nearness = min(here.gain * min(unbroken, here.survivor) / room, 1.0);
    surf.height = height;
    surf.steep = square(square(nearness));
    float back = 0.05 + square(nearness) * (2.5 - 2.0 * ramp(1.1, 2.0, surf.excess));
    float front = back + surf.steep * (2.8 - 2.0 * ramp(1.25, 1.7, surf.excess)) / (square(wavenumber * height) + 0.007 + square(wavenumber * spacing));
    surf.hump = hump_of(cos(surf.ahead), surf.ahead > 0.0 ? front : back);
    surf.toe = min(2.6 * inversesqrt(front), 2.0);

    float run_up = RUN_UP * height + 1e-6, climb = min(max(-here.depth, 0.0) / run_up, 1.15);
    float ashore = ramp(OWN_DEPTH * waves.greatest_height, 0.0, here.depth);
    surf.trough = -height * (1.0 - ashore) * 0.5 * (mean_of_hump(front) + mean_of_hump(back));
    float rise = surf.trough + height * surf.hump;
    rise = (rise - height * climb) * (1.0 - 0.7 * ramp(0.0, 0.4, climb));
    surf.thickness = rise + max(here.depth, 0.0);
    float film = FILM * (ramp(-0.1, 0.3, DRYING * (1.0 - climb) - fract(-surf.ahead / TAU)) * 1.5 - 0.5);
    rise = max(rise, film - max(here.depth, 0.0)) + here.gentleness * climb * run_up;
    float sway = height * (LEAN * surf.steep * square(surf.hump) - 0.5 * square(1.0 - nearness) * sin(surf.ahead)) * (1.0 - ashore);

    float broken = broken_share(here, surf.excess) * ramp(0.15, 0.6, surf.steep), forward = surf.ahead / wavenumber / max(height, 1e-3);
    surf.curl = curl_of(here, surf.excess) * ramp(0.3, 0.9, surf.steep) * (1.0 - ashore);
    rise += heap_whitewater(here, surf, broken, forward, later, spacing);
    surf.lip = ramp(0.0, 0.3, surf.curl) * ramp(0.8, 0.0, abs(forward + 0.1));
    vec2 plain = vec2(forward, 0.0) + vec2(sway, rise - surf.trough) / max(height, 1e-3), thrown = vec2(0.0);
    if (surf.curl > 0.0) thrown = height * (curled(plain, surf.curl * bent_share(plain.x)) - plain);

    vec2 weights = turned_by(0.5 * PI * here.share);
    surf.offset = weights.y * vec3(sway * here.wave / wavenumber, rise).xzy;
    surf.thrown = vec3(thrown.x * here.wave / wavenumber, thrown.y).xzy;
    surf.gains *= vec2(weights.x, 1.0 - here.share * (1.0 - ramp(0.0, 0.8 * waves.greatest_height, surf.thickness)));
    return surf;
}

// The dense foam, the lace and the bubbles of surf. A bore leaves foam that thins until the next one comes.
vec3 froth_of(Sounding here, Surf surf) {
    if (here.share <= 0.0) return vec3(0.0);
    float passed = mod(surf.toe - surf.ahead, TAU), age = passed / max(waves.pace, 1e-3);
    float afoot = ramp(0.25, 0.7, here.gain * here.survivor / (BREAKING * length(vec2(max(here.depth, 0.0), OWN_DEPTH * waves.greatest_height))));
    float last = afoot * broken_share(here, unbroken_height(here, surf.toe - passed) / max(here.survivor, 1e-6)) * ramp(0.0, surf.toe, passed);
    float usual = afoot * ramp(1.05, 1.9, MEAN_HEIGHT * waves.sea_height / max(here.survivor, 1e-6));
    // Sand drinks the foam of a thin sheet, but for its leading edge.
    float afloat = ramp(-0.05 * waves.greatest_height, 0.08 * waves.greatest_height, surf.thickness);
    float dense = max(max(surf.roller * mix(0.7, 1.0, ramp(0.0, 0.3 * waves.greatest_height, surf.thickness)), 0.85 * square(surf.lip) * ramp(0.95, 1.26, surf.excess)), last * afloat * exp(-age / (0.5 + 0.5 * surf.height)));
    float lace = afloat * max(0.5 * last * ramp(TAU, 0.0, passed), 0.13 * usual);
    return here.share * vec3(dense, lace, ramp(0.0, waves.greatest_height, surf.thickness) * max(max(surf.roller, last * ramp(TAU, 0.0, passed)), 0.35 * usual));
}

#endif
