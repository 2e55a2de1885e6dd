// The plainest kernel: an analytic hit on every sphere. Its group's blend is 0.

#include "orbs/ray.glsl"
#include "orbs/spot.glsl"

// The longest chain of overlapping spheres that a ray is followed through.
const int MAX_LINKS = 24;

// The sphere of the latest crossing.
uint crossed_orb = 0u;

float first_entry(Ray ray) {
    float nearest = MISS;
    for (uint index = 0u; index < orb_count; index++) {
        Approach orb = approach(ray, spheres[index]);
        if (meets(orb, orb.radius) && orb.along > 0.0 && chord(orb, orb.radius).x < nearest) {
            nearest = chord(orb, orb.radius).x;
            crossed_orb = index;
        }
    }
    return max(nearest, 0.0);
}

// The farthest exit from the spheres that hold the ray's point at `t`, or `t` if there are none.
float farthest_exit(Ray ray, float t) {
    float farthest = t;
    for (uint index = 0u; index < orb_count; index++) {
        Approach orb = approach(ray, spheres[index]);
        if (meets(orb, orb.radius) && chord(orb, orb.radius).x <= t && chord(orb, orb.radius).y > farthest) {
            farthest = chord(orb, orb.radius).y;
            crossed_orb = index;
        }
    }
    return farthest;
}

bool is_inside(vec3 point) {
    return length(point) < enclosing_radius && farthest_exit(Ray(point, vec3(0.0, 1.0, 0.0)), 0.0) > 0.0;
}

float first_crossing(Ray ray, Query query, inout Effort effort) {
    effort.steps++;
    if (!query.inside) return first_entry(ray);
    float t = 0.0;
    for (int link = 0; link < MAX_LINKS; link++) {
        float exit = farthest_exit(ray, t);
        if (exit == t) return t;
        t = exit;
    }
    effort.ran_out = true;
    return t;
}

// Every orb is read again only for a point that another pass found.
Spot spot_at(vec3 point) {
    Mix mixed = empty_mix();
    mix_in(mixed, crossed_orb, spheres[crossed_orb], point, plain_margin());
    if (mixed.nearest_gap >= MISS) mixed = mix_every_orb(point);
    return to_spot(mixed);
}
