// Answers the rays of `traced` and `reference` with a lake or a sea: its waves, and with SIDES the box under them.

#include "water/crossing.glsl"
#include "water/volume.glsl"
#ifdef SPECTRUM
#include "relief/landed.glsl"
#include "relief/search.glsl"
#else
#include "water/stepping.glsl"
#endif

// No ray is followed farther along the waves than this, in metres.
const float HORIZON = 1e5;
const float MINGLING = 0.25;   // metres

// The part of a ray that lies between the lowest trough and the highest crest.
struct Span {
    float start, end;
    bool is_whole;   // whether nothing cuts it short
};

float climb_of(Flight flight) { return abs(flight.direction.y) < 1e-9 ? 1e-9 : flight.direction.y; }

Span span_among_waves(Flight flight, float farthest) {
    vec2 ends = (waves.level + vec2(-1.0, 1.0) * (waves.swing + 1e-5) - flight.origin.y) / climb_of(flight);
    float end = max(ends.x, ends.y), most = min(farthest, HORIZON);
    return Span(max(min(ends.x, ends.y), 0.0), min(end, most), end < most);
}

bool is_under_waves(vec3 point) {
    if (abs(point.y - waves.level) > waves.swing) return point.y < waves.level;
#ifdef SPECTRUM
    return height_on_relief(point) < 0.0;
#else
    return point.y < waves.level + wave_over(point.xz).offset.y;
#endif
}

bool holds(vec3 point) { return is_under_waves(point) && is_wet(point, NOTHING); }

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
    if (t < 0.0 || t + (is_within ? wetting : 0.0) >= hit.distance || !is_under_waves(point)) return;
    hit = sheet_hit(t, is_within, normalize(normal), vec3(1.0), 0.0, 0.0, 0.0);
}
#endif

void answer(Flight flight, inout bool is_within, inout Hit hit) {
    float to_mesh = hit.distance;
#ifdef SIDES
    answer_with_sides(flight, is_within, hit);
#endif
    Span span = span_among_waves(flight, hit.distance);
    if (span.start > span.end) return;
    bool from_below = span.start > 0.0 ? flight.direction.y > 0.0 : is_within;
#ifdef ESTUARY
    // It reaches up a river's channel, but the water there is the river's. The two mingle where their levels are close.
    float lot = to_unit(hash(floatBitsToUint(flight.origin.xz)));
    bool is_in_river = is_within && sheet_among(flight.media) != leg.own_medium && !is_first_leg();
    if (is_in_river && flight.direction.y < 0.0 && flight.origin.y - waves.level > 0.004 + MINGLING * lot * lot) return;
#endif
    float t = NOTHING;
#ifdef SPECTRUM
    Landing landing = land_on_relief(flight, from_below, span.start, span.end);
    t = landing.distance;
#else
    vec2 sway = vec2(0.0);
    if (waves.swing > 0.0) t = step_to_waves(flight, from_below, span.start, span.end, sway);
    else if (from_below == (flight.direction.y > 0.0)) t = max((waves.level - flight.origin.y) / climb_of(flight), 0.0);
#endif
    // A ray that has gone through all their height has met them, if only at its very end.
    if (t == NOTHING && span.is_whole && from_below == (flight.direction.y > 0.0)) t = span.end;
    vec3 point = flight.origin + t * flight.direction;
    if (t >= hit.distance || !is_over_body(point) || is_kept_dry(point)) return;

#ifdef SPECTRUM
    hit = landed_hit(t, from_below, landing.distance < NOTHING ? landing.ground : point.xz, to_mesh - t);
#else
    hit = crossing_at(flight, t, Site(point, point.xz - sway, footprint_of(flight, t), vec2(0.0), from_below, false, NO_COURSE), to_mesh - t, 0.0);
#endif
}
