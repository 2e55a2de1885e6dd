// Rays from a view into a group.

#ifndef ORBS_PRIMARY
#define ORBS_PRIMARY

#include "frame/view.glsl"
#include "orbs/kernel.glsl"

layout(set = 2, binding = 0) uniform Placement {
    vec3 group_origin;
#ifdef TILED
    // Of `orbs/tiles.glsl`. They share this block, since lavapipe 22 crashes on a port that has one more.
    float crowding;         // how many orbs a cubic metre holds, where there are any
    uint threads_per_orb;
#endif
};

#ifdef MIRRORED
const bool IS_MIRRORED = true;
#else
const bool IS_MIRRORED = false;
#endif

// A ray through the picture, in the group's space. It starts at the near plane.
struct Sight {
    Ray ray;
    float depth_per_metre;
};

Sight sight_through(vec2 uv) {
    ViewRay ray = view_ray(uv);
    float depth_per_metre = inversesqrt(length_squared(ray.direction));
    return Sight(Ray(ray.origin - group_origin + view.near * ray.direction, ray.direction * depth_per_metre), depth_per_metre);
}

float depth_along(Sight sight, float t) { return t < MISS ? view.near + t * sight.depth_per_metre : NOTHING; }
float distance_to_depth(Sight sight, float depth) { return (depth - view.near) / sight.depth_per_metre; }

// The distance to the first surface, or MISS. A mirror's ray sees nothing before the mirror.
// Nothing is looked for before the distance `start`, and nothing need be found more than `reach` beyond that.
float first_sighting(Sight sight, float start, float reach, float blur, out bool inside, inout Effort effort) {
    float side = dot(vec4(sight.ray.origin + group_origin, 1.0), view.clip_plane);
    float closing = dot(sight.ray.direction, view.clip_plane.xyz);
    inside = false;
    if (IS_MIRRORED && side < 0.0) {
        if (closing <= 0.0) return MISS;
        start = max(start, -side / closing);
    }
    Ray ray = Ray(point_on(sight.ray, start), sight.ray.direction);
    inside = is_inside(ray.origin);
    // Two calls let each be compiled for its own side.
    return start + (inside ? first_crossing(ray, Query(true, reach, blur), effort) : first_crossing(ray, Query(false, reach, blur), effort));
}

float first_sighting(Sight sight, float start, float reach, out bool inside, inout Effort effort) {
    return first_sighting(sight, start, reach, 0.0, inside, effort);
}

float first_sighting(Sight sight, float start, float reach, out bool inside) {
    Effort effort = NO_EFFORT;
    return first_sighting(sight, start, reach, 0.0, inside, effort);
}

#endif
