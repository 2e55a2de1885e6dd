// Lights what each path from the camera has met, and sends it on.
//
// `traced` follows mirrors and refraction, and takes the sky's light on a solid from a formula. With REFERENCE, a
// solid scatters the path instead.

#include "rays/opaque.glsl"
#include "rays/travel.glsl"

layout(set = 2, binding = 1, r32f) writeonly uniform image2D first_depth;
// Alpha is 1 on a liquid.
layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D first_normal;

void note_first(uint slot, float depth, vec4 normal) {
    if (!is_first_leg() || slot >= leg.path_count) return;
    imageStore(first_depth, place_of(slot), vec4(depth));
    imageStore(first_normal, place_of(slot), normal);
}

uvec2 advance(uint slot) {
    Flight flight = flight_in(slot);
    Hit hit = hit_in(slot);
    Path path = restored(paths[slot]);
    if (hit.distance == NOTHING) {
        if (is_first_leg() && light.plain_sky && flight.media == AIR) path.flags |= IS_AUTHORED;
        note_first(slot, NOTHING, vec4(0.0));
        if (!leg.hides_sky || !is_first_leg() || flight.media != AIR) escape(path, flight);
        paths[slot] = stored(path);
        return uvec2(NO_SLOT);
    }

    float width = flight.width + hit.distance * (leg.pixel_angle + 0.3 * path.spread);
    Meeting met = meet(flight, hit, width);
    note_first(slot, depth_of(met.position), vec4((met.is_leaving && met.medium != AIR ? -1.0 : 1.0) * met.solid.normal, float((hit.kind & IS_MESH) == 0u)));
    flight.media = media_before(flight, met);
    // An unlit colour is shown as written, with no haze.
    if (met.is_unlit && is_first_leg() && flight.media == AIR) path.flags |= IS_AUTHORED;
    if (!met.is_unlit || flight.media != AIR) travel(path, flight, tint_along(path, met, innermost(flight.media)), hit.distance);

    shine(slot, flight, met, path);
    Fork fork = fork_at(slot, flight, hit, met, width);
    bounce(slot, flight, met, path, fork);
    if (is_sheet(met.medium)) {
        path.level = met.position.y;
        path.glint *= met.glitter < 0.0 ? media[met.medium].glint : 0.0;
    }

    bool goes_on = strength(fork.on.share) >= strength(fork.back.share);
    Branch stronger = goes_on ? fork.on : fork.back, weaker = goes_on ? fork.back : fork.on;
    bool splits = !is_last_leg() && may_branch(slot, path, weaker.share);
#ifdef REFERENCE
    if (!splits) stronger = either(slot, stronger, weaker);
#endif
    // Light is gathered into a narrower cone in a denser medium.
    stronger.share *= square(ior_in(flight.media) / ior_in(stronger.media));
    weaker.share *= square(ior_in(flight.media) / ior_in(weaker.media));
    vec3 kept = unabsorbed(innermost(flight.media), path.tint, hit.distance);
#ifndef REFERENCE
    if (!splits && strength(weaker.share) > 0.0) path.light += guessed_light(path, met.position, weaker, kept);
#endif
    if (is_last_leg()) path.light += guessed_light(path, met.position, stronger, kept);
    return send_both(slot, path, met, stronger, weaker, splits, width);
}
