// Takes a ray into the space where breakers have no lip, and so are a field of heights.

#ifndef SHORE_STRAIGHTEN
#define SHORE_STRAIGHTEN

#include "shore/surf.glsl"

// In greatest significant heights. No lip bends space farther from its crest, or higher.
const float LIP_REACH = 3.2, HIGHEST_LIP = 1.6;

struct Straightened {
    vec3 point;
    vec3 direction;   // how that moves for each metre along the ray
    float room;       // how far the ray can go and not jump a lip
};

// The point's y is over the calm level.
Straightened straightened(vec3 point, vec3 direction) {
    Straightened ray = Straightened(point, direction, NOTHING);
    Sounding here = sounding_at(point.xz);
    if (here.share <= 0.0 || point.y > HIGHEST_LIP * waves.greatest_height) return ray;
    float wavenumber = max(length(here.wave), 1e-6), from_crest = ahead_of_crest(here, 0.0) / wavenumber;
    vec2 way = here.wave / wavenumber;
    float onwards = dot(direction.xz, way), outside = abs(from_crest) - LIP_REACH * waves.greatest_height;
    if (here.plunge > 0.0) ray.room = (max(outside, 0.0) + waves.greatest_height) / (abs(onwards) + 0.15);
    if (outside > 0.0) return ray;

    Sounding foot = sounding_at(point.xz - from_crest * way);
    if (curl_of(foot, unbroken_height(foot, 0.0) / max(foot.survivor, 1e-6)) <= 0.0) return ray;
    Surf crest = surf_at(foot, 0.0, 0.0);
    if (crest.curl <= 0.0) return ray;
    const float NUDGE = 0.002;
    vec2 bent = vec2(from_crest + crest.ahead / wavenumber, point.y - crest.trough) / crest.height, heading = vec2(onwards, direction.y);
    vec2 plain = uncurled(bent, crest.curl), plain_heading = (uncurled(bent + NUDGE * heading, crest.curl) - plain) / NUDGE;
    ray.point += crest.height * vec3((plain.x - bent.x) * way, plain.y - bent.y).xzy;
    ray.direction += vec3((plain_heading.x - heading.x) * way, plain_heading.y - heading.y).xzy;
    ray.room = crest.height * min((0.35 + 0.6 * max(plain.y - 1.0, 0.0)) / (length(plain_heading) + 0.15), 0.4 / (length(heading) + 0.15));
    return ray;
}

#endif
