// One smooth body over particles, from the field that the shaders in `skin/` build.

#include "orbs/spot.glsl"
#include "skin/walk.glsl"

const int MAX_STEPS = 4096;

float first_crossing(Ray ray, Query query, inout Effort effort) {
    Walk walk = begin_walk(ray, query.inside, query.farthest);
    float t = advance(walk, MAX_STEPS, effort);
    effort.ran_out = effort.ran_out || t == UNDER_WAY;
    return t == UNDER_WAY ? MISS : t;
}

void forget_latest_brick() { latest_brick.shelf = vec3(-1.0); }

// A point may be a rounding error beyond the brick whose surface it is on.
void find_latest_brick(vec3 point) {
    for (int corner = 0; corner < 8 && latest_brick.shelf.x < 0.0; corner++) {
        ivec3 place = ivec3(floor((point + CLOSE_ENOUGH * (2.0 * vec3(ivec3(corner, corner >> 1, corner >> 2) & 1) - 1.0)) / 8.0));
        Entry entry = find_entry(place);
        if ((entry.shape & BOX) != 0u) latest_brick = brick_at(place, entry);
    }
}

Spot spot_at(vec3 point) {
    point *= inverse_voxel;
    find_latest_brick(point);
    vec4 field = field_in(latest_brick, point);
    return Spot(normalize_or(-field.xyz, vec3(0.0, 1.0, 0.0)), field.w > 0.0, tint_in(latest_brick, point), 0.0, vec3(0.0), typical_radius);
}

#ifdef FOAM
#include "skin/foam.glsl"

// At the latest spot.
float foam_at(vec3 point, vec3 inwards) { return foam_in(latest_brick, point * inverse_voxel, inwards); }
#endif

bool is_inside(vec3 point) { return field_at(point * inverse_voxel).w > 0.0; }

// The radius of curvature at the surface, in metres, as the normal's turn over a short way along it shows.
float bend_radius_at(vec3 point, vec3 normal) {
    const float WAY = 0.3;
    vec3 along = normalize_or(cross(normal, vec3(0.36, 0.8, 0.48)), vec3(0.8, 0.0, -0.6));
    point *= inverse_voxel;
    find_latest_brick(point);
    vec3 across = cross(normal, along), inwards = latest_brick.origin + 4.0 - point;
    vec3 one = field_in(latest_brick, point + WAY * sign(dot(along, inwards)) * along).xyz;
    vec3 other = field_in(latest_brick, point + WAY * sign(dot(across, inwards)) * across).xyz;
    float turn = distance(normalize_or(-one, normal), normal) + distance(normalize_or(-other, normal), normal);
    return voxel * 2.0 * WAY / max(turn, 1e-4);
}
