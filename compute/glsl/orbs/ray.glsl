// Rays against single orbs.

#ifndef ORBS_RAY
#define ORBS_RAY

#include "orbs/group.glsl"

// The distance to a surface that is not there.
const float MISS = 1e30;
// What a walk gives in place of a distance if it is not done.
const float UNDER_WAY = -1.0;

struct Ray {
    vec3 origin;
    vec3 direction;   // of length 1
};

// A ray's closest approach to an orb.
struct Approach {
    float along;
    float offset_squared;
    float radius;
};

// What is asked of a kernel about a ray.
struct Query {
    bool inside;      // the side of the surface that the ray starts on
    float farthest;   // a kernel may give up on entering the surface beyond this distance
    float blur;       // the width of the ray, by which a kernel may misplace the surface
};

// The work that a kernel did, for the heat map. Elsewhere the compiler drops it.
struct Effort {
    uint steps;
    bool ran_out;
};
const Effort NO_EFFORT = Effort(0u, false);

vec3 point_on(Ray ray, float t) { return ray.origin + t * ray.direction; }

// The distances into and out of a box.
vec2 through_box(Ray ray, vec3 inverse_direction, vec3 least, vec3 most) {
    vec3 to_least = (least - ray.origin) * inverse_direction, to_most = (most - ray.origin) * inverse_direction;
    return vec2(max_component(min(to_least, to_most)), min_component(max(to_least, to_most)));
}

// The offset is taken as a vector: a difference of squared lengths would lose small, far orbs.
Approach approach(Ray ray, vec4 sphere) {
    vec3 to_center = sphere.xyz - ray.origin;
    float along = dot(to_center, ray.direction);
    return Approach(along, length_squared(to_center - along * ray.direction), sphere.w);
}

bool meets(Approach orb, float radius) { return orb.offset_squared < radius * abs(radius); }

// Where the ray enters and leaves a ball about the orb's centre, which it must meet.
vec2 chord(Approach orb, float radius) {
    float half_length = sqrt(max(radius * radius - orb.offset_squared, 0.0));
    return vec2(orb.along - half_length, orb.along + half_length);
}

// How far off the surface a ray must start so as not to find it again, and the shortest step of a march.
float tolerance_at(vec3 point) { return max(0.01 * blend, 1e-4 * typical_radius + 1e-6 * max_component(abs(point))); }

#endif
