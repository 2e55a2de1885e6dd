// Answers the rays of `traced` and `reference` with a river. Its calm surface is a hull among the scene's meshes, so
// this only describes the hits on that. Its waves tilt the normal.

#include "water/crossing.glsl"
#include "water/ribbon.glsl"

layout(set = 1, binding = 23) uniform Inside { bool holds_camera; };

// Only the camera's paths start in water.
bool holds(vec3 point) {
#ifdef SUNLIGHT
    return false;
#else
    return holds_camera;
#endif
}

void answer(Flight flight, inout bool is_within, inout Hit hit) {
    uint instance = hit.detail.y;
    if ((hit.kind & IS_MESH) == 0u || (instances[instance].roles & HULL) == 0u || instances[instance].coat != leg.own_medium) return;
    Triangle triangle = triangles[hit.detail.x];
    vec4 plane = meet_plane(triangle, flight.origin - place_of_instance(instance), flight.direction);
    vec3 weights = vec3(1.0 - plane.y - plane.z, plane.yz), point = flight.origin + hit.distance * flight.direction;
    uvec3 at = uvec3(triangle.corners[0].vertex, triangle.corners[1].vertex, triangle.corners[2].vertex);
    Course course = course_among(at, weights, 0.0);

    mat2 footprint = transpose(mat2(course.along.xz, course.across.xz)) * footprint_of(flight, hit.distance);
    hit = crossing_at(flight, hit.distance, Site(point, course.place.xy, footprint, vec2(0.0), plane.w < 0.0, false, course), BOTTOMLESS, 0.0);
}
