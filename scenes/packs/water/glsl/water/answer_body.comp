// Answers the rays of `traced` and `reference` with a lake or a sea: its waves, and with SIDES the box under them.

#include "water/crossing.glsl"
#include "water/volume.glsl"
#ifdef SHORE
#include "shore/straighten.glsl"
#endif

// A ray may spend the second number of steps among breakers, before it has to hurry.
#ifdef SHORE
const int MAX_STEPS = 112, UNHURRIED_STEPS = 80, MOST_TRIES = 4;
#else
const int MAX_STEPS = 48;
#endif
// About the greatest slope, over the swing in a longest wavelength. One sine's is two pi.
const float STEEPEST = 10.0;
// No ray is followed farther along the waves than this, in metres.
const float HORIZON = 1e5;

// The height of a point over the waves, and their normal with a y of 1. Each call also undoes more of their sideways
// displacement, which `shift` carries from one point to the next. `doubt` is what the rest of that may add.
float height_over_waves(vec3 point, inout vec2 shift, out vec3 tilt, out float doubt) {
    // Which waves count depends on the place alone, so that all rays meet one surface.
    Wave wave = wave_at(point.xz - shift, pixel_size_at(distance(point, view.eye)));
    vec3 area = wave_area(wave);
    vec2 miss = shift - wave.offset.xz;
    shift -= rest_correction(wave, miss);
    tilt = area / max(area.y, 0.05);
    doubt = length(miss) * (0.2 + length(tilt.xz));
    return point.y - waves.level - wave.offset.y + dot(tilt.xz, miss);
}

// The distance to the waves, or NOTHING. Steps are Newton's, but too short to pass through a crest.
// `sway` is how far the water there lies from its rest.
float distance_to_waves(Flight flight, bool is_within, float farthest, out vec2 sway, out vec3 tilt) {
    float thickness = waves.swing + 1e-5, climb = abs(flight.direction.y) < 1e-9 ? 1e-9 : flight.direction.y;
    vec2 ends = (waves.level + vec2(-thickness, thickness) - flight.origin.y) / climb;
    float t = max(min(ends.x, ends.y), 0.0), end = min(max(ends.x, ends.y), min(farthest, HORIZON));
    vec2 shift = vec2(0.0);
    sway = shift;
    tilt = UP;
    if (t > end) return NOTHING;
    if (t > 0.0) is_within = climb > 0.0;
    if (waves.swing == 0.0) return is_within == (climb > 0.0) && 0.5 * (ends.x + ends.y) < farthest ? max(0.5 * (ends.x + ends.y), 0.0) : NOTHING;

    float side = is_within ? -1.0 : 1.0, before = t, beyond = NOTHING;
    float waves_climb = STEEPEST * waves.swing / waves.longest * length(flight.direction.xz), fastest = abs(climb) + waves_climb;
    // No wave catches up with a ray that leaves them this steeply, unless a lip hangs over it.
    bool is_open = true;
#ifdef SHORE
    is_open = (is_within && flight.origin.y < waves.level) || sounding_at(flight.origin.xz).plunge == 0.0;
#endif
    if (side * climb > waves_climb && is_open) return NOTHING;
    bool has_been_clear = t > 0.0;
    if (t == 0.0) shift = wave_at(flight.origin.xz, 0.0).offset.xz;
    int tries = 0;
    for (int left = MAX_STEPS; left > 0; left--) {
        vec3 point = flight.origin + t * flight.direction;
        vec3 heading = flight.direction;
        float room = NOTHING, doubt;
#ifdef SHORE
        Straightened ray = straightened(point - waves.level * UP, heading);
        point = ray.point + waves.level * UP;
        heading = ray.direction;
        if (left > MAX_STEPS - UNHURRIED_STEPS) room = max(ray.room, 4.0 * pixel_size_at(length(point)));
#endif
        float gap = side * height_over_waves(point, shift, tilt, doubt), closing = -side * dot(tilt, heading);
        sway = flight.origin.xz + t * flight.direction.xz - point.xz + shift;
#ifdef SHORE
        // A breaker's face is so steep that the guess may even be on its wrong side.
        if (doubt > 0.7 * abs(gap) + 0.01 * waves.shortest && tries++ < MOST_TRIES) continue;
        tries = 0;
#endif
        float newton = closing > 1e-5 ? gap / closing : NOTHING;
        // A ray that starts on the surface may be a rounding error on the wrong side.
        has_been_clear = has_been_clear || gap > 0.0;
        if (gap < 0.0 && (has_been_clear || closing > 0.0)) beyond = t;
        else before = t;

        float enough = 0.01 * waves.shortest + 0.5 * pixel_size_at(length(point));
#ifdef SHORE
        // Far over a sheer face, Newton's step is short too.
        if (abs(gap) > 8.0 * enough) newton = sign(newton) * max(abs(newton), 2.0 * enough);
#endif
        if (abs(newton) < enough && left < MAX_STEPS) return t + newton < farthest ? max(t + newton, 0.0) : NOTHING;
        if (beyond < NOTHING) {
            t = t + newton > before && t + newton < beyond ? t + newton : 0.5 * (before + beyond);
            if (beyond - before < enough) return t;
        } else {
            if (t >= end) break;
            float stride = max(max(gap / fastest, 0.15 * waves.shortest), (end - t) / float(max(left - 6, 1)));
            t = min(t + min(min(stride, newton), room), end);
        }
    }
    // A ray that has gone through all their height has met them, if only at its very end.
    bool is_through = is_within == (climb > 0.0) && end < min(farthest, HORIZON);
    return beyond < NOTHING ? beyond : is_through ? end : NOTHING;
}

bool holds(vec3 point) { return is_wet(point, NOTHING) && point.y < waves.level + wave_over(point.xz).offset.y; }

bool is_over_body(vec3 point) {
    bool is_in_box = all(greaterThanEqual(point.xz, volume.least.xz)) && all(lessThanEqual(point.xz, volume.most.xz));
    return is_in_box && column_wetness(vec3(point.x, mix(volume.least.y, volume.most.y, 0.5), point.z), 0.0) > 0.5;
}

#ifdef SIDES
// A wall this near to a side, as a share of the body's size, holds the water with no air between.
const float WETTING = 0.002;

void answer_with_sides(Flight flight, inout bool is_within, inout Hit hit) {
    vec3 inverse_direction = inverse_of(flight.direction), top = volume.most + vec3(0.0, waves.swing + 1.0, 0.0);
    vec3 to_least = (volume.least - flight.origin) * inverse_direction, to_most = (top - flight.origin) * inverse_direction;
    vec3 entries = min(to_least, to_most), exits = max(to_least, to_most);
    float enter = max_component(entries), leave = min_component(exits), wetting = WETTING * length(volume.most - volume.least);
    if (enter > leave || leave < 0.0) {
        is_within = false;
        return;
    }
    float t = is_within ? leave : enter;
    vec3 point = flight.origin + t * flight.direction;
    vec3 normal = (is_within ? step(exits, vec3(leave)) : -step(vec3(enter), entries)) * sign(inverse_direction);
    if (t < 0.0 || t + (is_within ? wetting : 0.0) >= hit.distance || point.y > waves.level + wave_over(point.xz).offset.y) return;
    hit = sheet_hit(t, is_within, normalize(normal), vec3(1.0), 0.0, 0.0, 0.0);
}
#endif

void answer(Flight flight, inout bool is_within, inout Hit hit) {
    float to_mesh = hit.distance;
#ifdef SIDES
    answer_with_sides(flight, is_within, hit);
#endif
    vec2 sway;
    vec3 tilt;
    float t = distance_to_waves(flight, is_within, hit.distance, sway, tilt);
    vec3 point = flight.origin + t * flight.direction;
    if (t == NOTHING || !is_over_body(point) || is_kept_dry(point)) return;
    bool from_below = abs(flight.origin.y - waves.level) > waves.swing + 1e-5 ? flight.origin.y < waves.level : is_within;
    Course none = Course(vec4(0.0), vec4(0.0), vec4(0.0), 0.0);
#if defined(SPECTRUM) && !defined(SUNLIGHT)
    mat2 footprint = footprint_on(tilt, flight, t);
#else
    mat2 footprint = footprint_of(flight, t);
#endif
    hit = crossing_at(flight, t, Site(point, point.xz - sway, footprint, vec2(0.0), from_below, false, none), to_mesh - t);
}
