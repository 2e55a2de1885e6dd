// The first leg of a path from the camera.

#ifndef RAYS_CAMERA
#define RAYS_CAMERA

#include "rays/coats.glsl"
#include "rays/leg.glsl"

layout(set = 1, binding = 0) uniform Aperture {
    vec2 lens_point;
    float focus;       // the depth that is sharp
};

// The glass that a point is in: what a ray from it leaves without having entered.
uint glass_round(vec3 point) {
    uint media = AIR;
#ifdef IN_GLASS
    const int MAX_WALLS = 32;
    const vec3 AWAY = vec3(0.36, 0.8, 0.48);
    uint entered = AIR, found = 0u;
    for (int wall = 0; wall < MAX_WALLS && found < 4u; wall++) {
        Contact contact = find_contact(point, AWAY, NOTHING, GLASS, false);
        if (contact.passed > 0.0) break;
        uint medium = coats[instances[contact.instance].coat].medium;
        mat3 to_local = to_local_of(contact.instance);
        bool is_leaving = meet_plane(triangles[contact.triangle], vec3(0.0), AWAY * to_local).w < 0.0;
        // What is left first lies innermost.
        if (medium != AIR && is_leaving && !is_in(entered, medium)) media |= medium << (8u * found++);
        else if (medium != AIR) entered = is_leaving ? having_left(entered, medium) : having_entered(entered, medium);
        point += (contact.distance + 1e-5 * (contact.distance + length(point + about_anchor))) * AWAY;
    }
#endif
    return media;
}

// `place` is in pixels.
Flight camera_flight(vec2 place) {
    ViewRay ray = view_ray(place / view.size);
    vec3 shift = mat2x3(normalize(view.right), normalize(view.down)) * lens_point;
    ray = ViewRay(ray.origin + shift, ray.direction - shift / focus);
    float width = view.orthographic ? pixel_size_at(1.0) : leg.pixel_angle * view.near;
    vec3 origin = ray.origin + view.near * ray.direction;
    return Flight(origin, width, normalize(ray.direction), glass_round(origin));
}

#endif
