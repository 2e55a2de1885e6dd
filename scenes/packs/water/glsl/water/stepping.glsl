// Finds where a ray meets Gerstner waves, by stepping along it.

#ifndef WATER_STEPPING
#define WATER_STEPPING

#include "rays/leg.glsl"
#include "water/waves.glsl"

const int MAX_STEPS = 48;
// About the greatest slope, over the swing in a longest wavelength. One sine's is two pi.
const float STEEPEST = 10.0;

// The height of a point over the waves, and their normal with a y of 1. Each call also undoes more of their sideways
// displacement, which `shift` carries from one point to the next.
float height_over_waves(vec3 point, inout vec2 shift, out vec3 tilt) {
    // Which waves count depends on the place alone, so that all rays meet one surface.
    Wave wave = wave_at(point.xz - shift, pixel_size_at(distance(point, view.eye)));
    vec3 area = wave_area(wave);
    vec2 miss = shift - wave.offset.xz;
    shift -= rest_correction(wave, miss);
    tilt = area / max(area.y, 0.05);
    return point.y - waves.level - wave.offset.y + dot(tilt.xz, miss);
}

// The distance to the waves from `t` to `end`, or NOTHING. Steps are Newton's, but too short to pass through a crest.
// `shift` is how far the water there lies from its rest.
float step_to_waves(Flight flight, bool is_within, float t, float end, out vec2 shift) {
    float side = is_within ? -1.0 : 1.0, before = t, beyond = NOTHING;
    float waves_climb = STEEPEST * waves.swing / waves.longest * length(flight.direction.xz), fastest = abs(flight.direction.y) + waves_climb + 1e-9;
    shift = vec2(0.0);
    // No wave catches up with a ray that leaves them this steeply.
    if (side * flight.direction.y > waves_climb) return NOTHING;
    bool has_been_clear = t > 0.0;
    if (t == 0.0) shift = wave_at(flight.origin.xz, 0.0).offset.xz;
    for (int left = MAX_STEPS; left > 0; left--) {
        vec3 point = flight.origin + t * flight.direction, tilt;
        float gap = side * height_over_waves(point, shift, tilt), closing = -side * dot(tilt, flight.direction);
        float newton = closing > 1e-5 ? gap / closing : NOTHING;
        // A ray that starts on the surface may be a rounding error on the wrong side.
        has_been_clear = has_been_clear || gap > 0.0;
        if (gap < 0.0 && (has_been_clear || closing > 0.0)) beyond = t;
        else before = t;

        float enough = 0.01 * waves.shortest + 0.5 * pixel_size_at(length(point));
        if (abs(newton) < enough && left < MAX_STEPS) return max(t + newton, 0.0);
        if (beyond < NOTHING) {
            t = t + newton > before && t + newton < beyond ? t + newton : 0.5 * (before + beyond);
            if (beyond - before < enough) return t;
        } else {
            if (t >= end) break;
            float stride = max(max(gap / fastest, 0.15 * waves.shortest), (end - t) / float(max(left - 6, 1)));
            t = min(t + min(stride, newton), end);
        }
    }
    return beyond;
}

#endif
