// Follows a pixel's two paths through orbs. It is part of `orbs/look.glsl`.
//
// A GPU runs 32 or more pixels in step. If all met each surface together, every one would wait for the slowest each
// time. So a walk is paused after a few steps, and those that have arrived go on to their next surface or second path.

#include "orbs/cone.glsl"

#ifdef VOLUME
// A leg is then one step, or nearly.
const int STEPS_IN_A_TURN = 64;
#else
const int STEPS_IN_A_TURN = 3;
#endif
const int MAX_TURNS = 4096;
// The weaker path is traced if its light, times the orbs' radius in pixels, is more than this. A haze is a good guess at it.
#ifdef HAZE
const float WORTH_TRACING = 16.0;
#else
const float WORTH_TRACING = 4.0;
#endif

// What a path has met since the pixel's first surface.
struct Tally {
    int surfaces;
    int orbs;
};

bool goes_on(Path path, Cone cone, Tally met) {
    bool has_room = met.surfaces < INNER_EVENTS + 2 * bounces && (path.inside || (met.orbs < bounces && sharp_for(cone) > 0.0));
    return has_room && cone.sharp > 0.0 && max_component(path.weight) > FAINT;
}

Walk begin_leg(Path path, Cone cone) {
#ifndef BOUNCES
    // This leaves the search from outside uncompiled.
    path.inside = true;
#endif
    return begin_walk(path.ray, Query(path.inside, sharp_for(cone), cone.width));
}

// The cone of a path that leaves the pixel's first surface.
Cone first_cone(Path path, Setting setting) {
    Cone cone = Cone(setting.width, 0.0, 1.0);
    bend(cone, !path.inside, setting.cosine, setting.radius);
    return cone;
}

vec3 follow_both(Path path, Path other, Setting setting) {
    Cone cone = first_cone(other, setting);
    bool is_last = !goes_on(other, cone, Tally(0, 0)) || max_component(other.weight) < WORTH_TRACING * setting.spread;
    if (is_last && other.inside) other.weight *= transmittance(other.tint, setting.radius);

    vec3 radiance = vec3(0.0);
    // How far the two ended paths are known to meet no orb.
    vec2 searched = vec2(0.0);
    Tally met = Tally(0, 0);
    cone = first_cone(path, setting);
    Scattered scattered = Scattered(vec3(0.0), vec4(0.0));
    Walk walk = begin_leg(path, cone);
    Effort effort = NO_EFFORT;
    float t = goes_on(path, cone, met) ? UNDER_WAY : MISS;
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        if (t != MISS) t = advance(walk, STEPS_IN_A_TURN, effort);
        if (t == UNDER_WAY) continue;
        bool was_inside = path.inside;
        met = Tally(met.surfaces + 1, met.orbs + int(!was_inside));
        if (t != MISS) {
            Spot spot = spot_at(point_on(path.ray, t));
            reach_surface(cone, scattered, path, t, spot.radius, met.surfaces);
            float cosine = abs(dot(path.ray.direction, spot.normal));
            meet_surface(path, t, spot, cone.sharp, setting, radiance);
            bend(cone, path.inside == was_inside, min(cosine, abs(dot(path.ray.direction, spot.normal))), spot.radius);
        }
        if (t == MISS || !goes_on(path, cone, met)) {
            searched.x = t == MISS ? max(sharp_for(cone), 0.0) : 0.0;
            end_cone(cone, t != MISS, scattered, path);
            if (is_last) break;
            // It waits in `other`, so that all search the scene together.
            Path ended = path;
            path = other;
            other = ended;
            searched.y = searched.x;
            met = Tally(0, 0);
            cone = first_cone(path, setting);
            is_last = true;
        }
        walk = begin_leg(path, cone);
        t = UNDER_WAY;
    }
    // The brighter goes first, as the other is seldom worth a search.
    bool is_brighter = max_component(path.weight) > max_component(other.weight);
    for (int branch = 0; branch < 2; branch++) {
        bool is_path = is_brighter == (branch == 0);
        Path leaving = is_path ? path : other;
        cross_haze(leaving, is_path ? searched.x : searched.y, scattered);
        radiance += light_beyond(leaving, setting);
    }
    return radiance + scattered_light(scattered, path.ray.origin, setting);
}
