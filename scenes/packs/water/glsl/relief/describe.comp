// Describes the hits that `water/answer_body.comp` has found on a spectral sea.

#include "relief/landed.glsl"
#include "relief/map.glsl"
#include "water/crossing.glsl"

bool holds(vec3 point) { return false; }

void answer(Flight flight, inout bool is_within, inout Hit hit) {
    if (!has_landed(hit)) return;
    Gridded at = gridded(ground_of(hit));
    vec4 water = relief_at(at.place, 0.0);
#ifdef SUNLIGHT
    mat2 footprint = footprint_of(flight, hit.distance);
#else
    mat2 footprint = footprint_on(tilt_at(at), flight, hit.distance);
#endif
    vec3 point = flight.origin + hit.distance * flight.direction;
    Site site = Site(point, ground_of(hit) - water.xz, footprint, vec2(0.0), (hit.kind & IS_LEAVING) != 0u, false, NO_COURSE);
    // A lip is too thin for a hit on it to be moved.
    float doubt = water.w > 0.0 ? 0.0 : min(at.cell.y, 0.5 * min(hit.distance, beyond_of(hit)));
    hit = crossing_at(flight, hit.distance, site, beyond_of(hit), doubt);
}
