// Answers the rays of `traced` and `reference` with the group's surface.

#include "orbs/normal.glsl"
#include "rays/refractor.glsl"

bool holds(vec3 point) { return is_inside(point - group_origin); }

void answer(Flight flight, inout bool is_within, inout Hit hit) {
    Ray ray = Ray(flight.origin - group_origin, flight.direction);
    Effort effort = NO_EFFORT;
    float t = first_crossing(ray, Query(is_within, hit.distance, 0.0), effort);
    // A ray that finds no way out has slipped out already.
    is_within = is_within && t < MISS;
    if (t >= hit.distance) return;
    vec3 point = point_on(ray, t);
    Spot spot = spot_at(point);
    hit = lens_hit(t, is_within, shading_normal(spot, point), spot.tint, clearance_at(point));
#ifdef FOAM
    hit = with_foam(hit, foam_at(point, is_within ? vec3(0.0) : refract(ray.direction, spot.normal, 1.0 / refractive_index)));
#endif
}
