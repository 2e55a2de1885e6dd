// What happens to a camera's path between two surfaces, and beyond the last.

#ifndef RAYS_TRAVEL
#define RAYS_TRAVEL

#include "rays/direct.glsl"

// How far a ray that meets nothing goes in a sheet, in metres.
const float BOUNDLESS = 1e4;
// How much a shadow on a sheet dims the light within it, which has come in from all round.
const float SHADOW_IN_BODY = 0.6;
// In suns. A brighter glint would flicker, or take thousands of samples to even out.
const float BRIGHTEST_GLINT = 60.0;

// Dims a path by the murk of a sheet, and adds the daylight that the murk scatters along it.
void cross_murk(inout Path path, Flight flight, uint sheet, float distance) {
    float from = depth_in(sheet, path, flight.origin), to = max(from - distance * flight.direction.y, 0.0);
    float deepness = saturate(max(max(from, to), 0.15 * distance) / media[sheet].deep_from);
    // A ray that runs level through a breaker's face is lit as those under it are, though it soon leaves.
    if (from == 0.0 && flight.origin.y > media[sheet].level) deepness = max(deepness, ramp(-0.3, -0.05, flight.direction.y));
    vec3 root = mix(sqrt(media[sheet].shallow), sqrt(media[sheet].deep), deepness);
    vec3 daylight = ambient_light(UPWARDS) + light.sun_color * mix(1.0, path.sunniness, SHADOW_IN_BODY) * (0.25 + 0.75 * saturate(leg.sun.y));
    // The colours are given as they look from the air.
    vec3 murk = square(media[sheet].ior) * root * root * daylight * exp(-0.5 * media[sheet].absorption * from);
    float way = distance + max(to - from, 0.0) / sun_from_under(media[sheet].ior).y;
    path.light += path.weight * murk * (1.0 - exp(-media[sheet].turbidity * way));
    path.weight *= unabsorbed(sheet, vec3(1.0), distance);
}

void travel(inout Path path, Flight flight, vec3 tint, float distance) {
    uint medium = innermost(flight.media);
    if (medium == AIR) {
        float clear = exp(-light.haze * distance);
        path.light += path.weight * (1.0 - clear) * sky_gradient(flight.direction);
        path.weight *= clear;
#ifdef SHEETS
    } else if (is_sheet(medium)) {
        cross_murk(path, flight, medium, distance);
#endif
    } else {
        path.weight *= unabsorbed(medium, tint, distance);
    }
}

// The sun in a mirror, spread over a path's cone with all its energy.
vec3 glint_along(Path path, vec3 direction) {
    float width = SUN_RADIUS + leg.pixel_angle + path.spread;
    float lobe = exp(-length_squared(direction - light.sun_direction) / square(width)) / square(width);
    return min(path.glint * lobe * path.weight, BRIGHTEST_GLINT) * light.sun_color;
}

// Ends a path that has met nothing.
void escape(inout Path path, Flight flight) {
#ifdef SHEETS
    if (is_sheet(innermost(flight.media))) {
        cross_murk(path, flight, innermost(flight.media), BOUNDLESS);
        return;
    }
#endif
    path.light += path.weight * sky(flight.direction, saturate(2.0 * path.spread));
    path.light += is_first_leg() ? sun_disc(flight.direction) : glint_along(path, flight.direction);
}

// A guess at the light along a branch that is not followed, from `origin`. It is taken to cross as much of a lens
// as the last leg did, which kept this share.
vec3 guessed_light(Path path, vec3 origin, Branch branch, vec3 kept) {
    path.light = vec3(0.0);
    path.weight *= branch.share;
    uint medium = innermost(branch.media);
#ifdef SHEETS
    if (is_sheet(medium)) {
        cross_murk(path, Flight(origin, 0.0, branch.direction, branch.media), medium, BOUNDLESS);
        return path.light;
    }
#endif
    vec3 open_air = mix(ambient_light(branch.direction), sky_gradient(branch.direction), ramp(-0.1, 0.1, branch.direction.y));
    return path.weight * open_air * (medium == AIR ? vec3(1.0) : square(media[medium].ior) * kept);
}

#endif
