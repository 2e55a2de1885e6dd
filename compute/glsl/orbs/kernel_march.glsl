// The textbook kernel: sphere tracing of the smooth union, folded over every orb.

#include "orbs/ray.glsl"
#include "orbs/spot.glsl"

float smooth_union(float a, float b) { return min(a, b) - 0.25 * square(max(blend - abs(a - b), 0.0)) * inverse_blend; }

float signed_distance(vec3 point) {
    float nearest = MISS;
    for (uint index = 0u; index < orb_count; index++) {
        vec4 sphere = spheres[index];
        if (sphere.w > -blend) nearest = smooth_union(nearest, distance(point, sphere.xyz) - sphere.w);
    }
    return nearest;
}

bool is_inside(vec3 point) { return length(point) < enclosing_radius && signed_distance(point) < 0.0; }

float first_crossing(Ray ray, Query query, inout Effort effort) {
    Approach group = approach(ray, vec4(0.0));
    if (!meets(group, enclosing_radius)) return MISS;
    vec2 span = chord(group, enclosing_radius);
    float t = max(span.x, 0.0), close_enough = 0.5 * tolerance_at(ray.origin);
    for (int step = 0; step < march_steps; step++) {
        float clearance = (query.inside ? -1.0 : 1.0) * signed_distance(point_on(ray, t));
        effort.steps++;
        t += clearance;
        if (clearance < close_enough) return t;
        if (t > span.y) return MISS;
    }
    effort.ran_out = true;
    return MISS;
}

Spot spot_at(vec3 point) {
#ifdef DETAILS
    Spot spot = to_spot(mix_every_orb(point));
#else
    Spot spot = to_spot(empty_mix());
#endif
    // Differences between the corners of a tetrahedron.
    vec3 slope = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec3 offset = 2.0 * vec3(ivec3(corner, corner >> 1, corner ^ (corner >> 1)) & 1) - 1.0;
        slope += offset * signed_distance(point + 0.004 * typical_radius * offset);
    }
    spot.normal = normalize_or(slope, spot.normal);
    return spot;
}
