// Follows a pixel's two paths through orbs. It is part of `orbs/look.glsl`.
//
// A GPU runs 32 or more pixels in step. If all met each surface together, every one would wait for the slowest each
// time. So a walk is paused after a few steps, and those that have arrived go on to their next surface or second path.

#include "orbs/cone.glsl"

const int STEPS_IN_A_TURN = 3;
const int MAX_TURNS = 4096;
// The weaker path's light, times the orbs' radius in pixels. Below the first of these it is taken to meet no orb, and from
// the second on it is traced.
const vec2 WORTH_TRACING = vec2(1.6, 2.5);

// What a path has met since the pixel's first surface.
struct Tally {
    int surfaces;
    int orbs;
};

bool goes_on(Path path, Tally met) {
    return met.surfaces < INNER_EVENTS + 2 * bounces && (path.inside || met.orbs < bounces) && max_component(path.weight) > FAINT;
}

Walk begin_leg(Path path, Cone cone) {
#ifndef BOUNCES
    // This leaves the search from outside uncompiled.
    path.inside = true;
#endif
    return begin_walk(path.ray, Query(path.inside, MISS, cone.width));
}

// The cone of a path that leaves the pixel's first surface.
Cone first_cone(Path path, Setting setting) {
    Cone cone = Cone(setting.width, 0.0, 1.0);
    bend(cone, !path.inside);
    return cone;
}

vec3 follow_both(Path path, Path other, Setting setting) {
    float traced = goes_on(other, Tally(0, 0)) ? ramp(WORTH_TRACING.x, WORTH_TRACING.y, max_component(other.weight) / setting.spread) : 0.0;
    vec3 radiance = vec3(0.0);
    if (traced < 1.0) radiance = (1.0 - traced) * light_beyond(other, setting) * (other.inside ? transmittance(other.tint, typical_radius) : vec3(1.0));
    other.weight *= traced;

    // Once the first path has ended, it waits in `other`, so that all search the scene together.
    Tally met = Tally(0, 0);
    Cone cone = first_cone(path, setting);
    Scattered scattered = Scattered(vec3(0.0), vec3(0.0));
    Walk walk = begin_leg(path, cone);
    Effort effort = NO_EFFORT;
    bool is_last = traced == 0.0;
    float t = goes_on(path, met) ? UNDER_WAY : MISS;
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        if (t != MISS) t = advance(walk, STEPS_IN_A_TURN, effort);
        if (t == UNDER_WAY) continue;
        bool was_inside = path.inside;
        met = Tally(met.surfaces + 1, met.orbs + int(!was_inside));
        if (t != MISS) {
            reach_surface(cone, scattered, path, t);
            meet_surface(path, t, cone.sharp, setting, radiance);
            bend(cone, path.inside == was_inside);
        }
        if (t == MISS || !goes_on(path, met)) {
            end_cone(cone, t != MISS, scattered, path);
            if (is_last) break;
            Path ended = path;
            path = other;
            other = ended;
            met = Tally(0, 0);
            cone = first_cone(path, setting);
            is_last = true;
        }
        walk = begin_leg(path, cone);
        t = UNDER_WAY;
    }
    for (int branch = 0; branch < (traced > 0.0 ? 2 : 1); branch++) radiance += light_beyond(branch == 0 ? path : other, setting);
    return radiance + scattered_light(scattered, path.ray.origin, setting);
}
