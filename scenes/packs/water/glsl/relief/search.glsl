// Finds where a ray meets a spectral sea, by its relief.

#ifndef RELIEF_SEARCH
#define RELIEF_SEARCH

#include "rays/leg.glsl"
#include "relief/map.glsl"
#include "water/wave_uniforms.glsl"
#ifdef SHORE
#include "shore/chart.glsl"
#include "shore/lip.glsl"
#endif

// A ray has to hurry in its last steps.
const int MAX_STEPS = 160, HURRIED_STEPS = 24, BOUNDS_READ = 3;
// Steps are short enough for this slope. A steeper one is only overshot, but a lip's could be jumped.
const float USUAL_SLOPE = 0.25, LIP_SLOPE = 0.7;

struct Care {
    float enough;         // a gap that counts as none, in widths of the ray
    float least_stride;   // in cells of height
    float growth;         // the least stride, as a share of the way so far
};
const Care CAREFUL = Care(0.1, 0.3, 0.0), ROUGH = Care(0.7, 0.8, 0.3);

layout(set = 1, binding = 28) uniform texture2D relief_bounds;

struct Clearance {
    float height;     // of a point over the water
    vec2 ground;      // where that water is without a lip
    float closing;    // about the most that the height changes by, for each metre along the ray
    float room;       // the way for which that holds
};

// The point's y is over the calm level. Under a lip it is taken into the space where the breaker has none.
Clearance clearance_at(vec3 point, vec3 direction, vec2 place) {
    vec4 water = relief_at(place, 0.0);
    Clearance clearance = Clearance(point.y - water.y, point.xz, abs(direction.y) + USUAL_SLOPE * length(direction.xz), NOTHING);
#ifdef SHORE
    if (water.w <= 0.0) return clearance;
    vec3 stored = relief_at(place, 1.0).xyz;
    Crest crest = Crest(stored.x, max(stored.y, 1e-3), stored.z, water.w);
    const float NUDGE = 0.002;
    vec2 way = way_at(point.xz), bent = vec2(crest.ahead, (point.y - crest.trough) / crest.height), heading = vec2(dot(direction.xz, way), direction.y);
    vec2 plain = uncurled(bent, crest.curl), plain_heading = (uncurled(bent + NUDGE * heading, crest.curl) - plain) / NUDGE;
    vec2 moved = crest.height * (plain - bent);
    clearance.ground += moved.x * way;
    clearance.height = point.y + moved.y - relief_at(gridded(clearance.ground).place, 0.0).y;
    clearance.closing = max(clearance.closing, abs(plain_heading.y) + LIP_SLOPE * abs(plain_heading.x));
    // Space is squeezed where the lip falls, and nothing ahead of that shows it.
    float to_lip = heading.x < 0.0 ? (max(crest.ahead - LANDS_AT, 0.0) + 0.02 + 0.5 * max(LANDS_AT - crest.ahead, 0.0)) / -heading.x : NOTHING;
    clearance.room = crest.height * min(0.4 / (length(heading) + 0.15), to_lip);
#endif
    return clearance;
}

// How far a ray can go and stay clear of the bounds round it. `side` is -1 under the water, and `pace` in metres a cell.
float leap(Gridded at, float y, vec3 direction, float side, float pace) {
    ivec2 block = ivec2(min(at.place, grid.size - 1.0)) / BLOCK;
    float longest = 0.0, per_fall = 1.0 / max(-side * direction.y, 1e-9);
    for (int level = 0; level < 2 * BOUNDS_READ; level += 2) {
        vec2 range = texelFetch(relief_bounds, block >> level, level).xy;
        // Cells narrow towards the pole.
        float cells = float(BLOCK << level), reach = pace * cells * (grid.density / (grid.density + cells));
        longest = max(longest, min((side > 0.0 ? y - range.y : range.x - y) * per_fall, reach));
    }
    return longest;
}

struct Landing {
    float distance;   // or NOTHING
    vec2 ground;      // as a `Clearance` has it
};

// Between two distances along a ray, which starts clear of the water if the first is over 0.
Landing land_on_relief(Flight flight, bool is_within, float t, float end) {
    vec3 origin = flight.origin - waves.level * vec3(0.0, 1.0, 0.0), direction = flight.direction;
    float side = is_within ? -1.0 : 1.0, level_share = length(direction.xz) + 1e-9;
    // Ripples have scattered a ray that the water has already turned, so it can do with a rougher search.
    Care care = ROUGH;
    if (is_first_leg()) care = CAREFUL;
    // Each is a distance, and the gap there.
    vec2 before = vec2(t, 0.0), beyond = vec2(NOTHING, 0.0);
    // A ray that starts on the true surface may be a little on the wrong side of the relief.
    float allowed = t > 0.0 ? 0.0 : -NOTHING;
    for (int left = MAX_STEPS; left > 0; left--) {
        vec3 point = origin + t * direction;
        Gridded at = gridded(point.xz);
        float cell = at.cell.y, stride = 0.0;
        float pace = min(max(at.cell.x, 0.1 * cell) / (abs(dot(direction.xz, vec2(-at.outward.y, at.outward.x))) + 1e-9), cell / level_share);
        if (beyond.x == NOTHING) {
            if (at.radius > grid.rim) {
                float to_calm = side * direction.y < 0.0 ? max(-origin.y / direction.y, t) : NOTHING;
                return Landing(to_calm <= end ? to_calm : NOTHING, origin.xz + to_calm * direction.xz);
            }
            stride = leap(at, point.y, direction, side, pace);
        }
        if (stride > 3.0 * cell) {
            allowed = 0.0;
            before = vec2(t, stride * abs(direction.y));
        } else {
            Clearance clearance = clearance_at(point, direction, at.place);
            float gap = side * clearance.height, enough = care.enough * (flight.width + t * leg.pixel_angle) + 1e-4 * cell;
            if (allowed == -NOTHING) allowed = min(gap, 0.0) - 0.5 * cell;
            if (gap > 0.1 * cell || (gap > 0.0 && t > 2.0 * cell)) allowed = 0.0;
            if (gap < allowed) beyond = vec2(t, gap - allowed);
            else before = vec2(t, gap - allowed);
            if (beyond.x < NOTHING) {
                if (abs(gap - allowed) < enough || beyond.x - before.x < enough || left == 1) return Landing(t, clearance.ground);
                // Secants alone may creep up from one end.
                t = mix(before.x, beyond.x, left % 4 == 0 ? clamp(before.y / (before.y - beyond.y), 0.2, 0.8) : before.y / (before.y - beyond.y));
                continue;
            }
            stride = min((max(gap, 0.0) + care.least_stride * cell) / clearance.closing, float(BLOCK) * pace);
            stride = min(max(stride, care.growth * t), max(clearance.room, 0.5 * cell));
        }
        if (t >= end) break;
        if (left < HURRIED_STEPS) stride = max(stride, min(0.5 * t, (end - t) / float(max(left - 8, 1))));
        t = min(t + stride, end);
    }
    return Landing(NOTHING, vec2(0.0));
}

// Over the waves.
float height_on_relief(vec3 point) { return clearance_at(point - waves.level * vec3(0.0, 1.0, 0.0), vec3(0.0), gridded(point.xz).place).height; }

#endif
