// Lights what each path from the camera has met, and sends it on.
//
// `traced` follows mirrors and refraction, and takes the sky's light on a solid from a formula. With REFERENCE, a
// solid scatters the path instead.

#include "rays/travel.glsl"

// `traced` follows the mirror image in a solid up to the first roughness, and less and less of it up to the second.
const vec2 MIRRORING = vec2(0.12, 0.3);
// A calm surface lets in this share of an even sky's light, and sends back this share of a matt bed's.
const float SKY_LET_IN = 0.93;
const float BED_SENT_BACK = 0.47;
// Scattered paths that are weaker than this go on only by lot.
const float LEAST_SCATTERED = 0.25;

layout(set = 2, binding = 0) uniform Shading {
    float occlusion_reach;   // over the distance from the camera
    bool hides_sky;          // from the camera itself
};
layout(set = 2, binding = 1, r32f) writeonly uniform image2D first_depth;
// Alpha is 1 on a liquid.
layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D first_normal;

void note_first(uint slot, float depth, vec4 normal) {
    if (leg.leg_number > 0u) return;
    imageStore(first_depth, place_of(slot), vec4(depth));
    imageStore(first_normal, place_of(slot), normal);
}

#ifdef REFERENCE
// Replaces a fork, by lot, with the scattering of the opaque share.
void scatter(uint slot, Flight flight, Meeting met, vec3 matt, vec3 sheen, inout Path path, inout Fork fork) {
    vec2 lots = random_pair(slot, FOR_SURVIVAL);
    float choice = random_pair(slot, FOR_CHOICE).y;
    if (choice >= met.solidity) {
        fork.back.share /= 1.0 - met.solidity;
        fork.on.share /= 1.0 - met.solidity;
        return;
    }
    // A smooth sheen is faint but sharp, so it is drawn more often than its share.
    float glossiness = met.is_unlit ? 0.0 : max(strength(sheen) / max(strength(sheen) + strength(matt), 1e-6), 0.25 * ramp(0.6, 0.3, met.solid.roughness));
    vec2 numbers = random_pair(slot, FOR_BOUNCE);
    float alpha = square(met.solid.roughness);
    bool is_gloss = lots.y < glossiness;
    vec3 direction = is_gloss ? reflect(flight.direction, visible_facet(met.solid.normal, -flight.direction, alpha, numbers)) : matt_direction(met.solid.normal, numbers);
    // Light that would go into the surface leaves it after more bounces, so none is lost.
    direction = kept_on(met.face, direction - 2.0 * min(dot(direction, met.face), 0.0) * met.face);
    vec3 share = met.is_unlit ? vec3(0.0) : is_gloss ? sheen / glossiness : matt / (1.0 - glossiness);

    float survival = (path.flags & HAS_SCATTERED) != 0u ? min(strength(path.weight * share) / LEAST_SCATTERED, 1.0) : 1.0;
    fork.back = Branch(direction, lots.x < survival ? share / survival : vec3(0.0), flight.media, false, is_gloss ? 0.1 * alpha : 0.1);
    fork.on.share = vec3(0.0);
    path.flags |= HAS_SCATTERED;
    path.glint = 0.0;
}
#else
// The sky's light on what each pixel mostly shows, and how much of it one ray found hidden.
layout(set = 2, binding = 3, rgba16f) writeonly uniform image2D ambient;

// Adds the sky's light on the opaque share, and any mirror image in it to the fork.
void add_ambient(uint slot, Flight flight, Meeting met, vec3 matt, vec3 sheen, vec3 gain, inout Path path, inout Fork fork) {
    float mirroring = ramp(MIRRORING.y, MIRRORING.x, met.solid.roughness);
    vec3 mirrored = kept_on(met.face, reflect(flight.direction, met.solid.normal));
    vec3 skylight = matt * ambient_light(met.solid.normal) + (1.0 - mirroring) * sheen * surroundings_of(met.solid, mirrored);
    skylight *= path.weight * gain * met.solidity * met.solid.ambient_occlusion;
    path.light += skylight;
    if (met.solidity > 0.5 && mirroring > 0.0) {
        fork.back = Branch(mirrored, fork.back.share + met.solidity * mirroring * sheen, flight.media, false, square(met.solid.roughness));
        path.glint = 0.0;
    }

    if (slot >= leg.path_count || met.solidity < 1.0 || occlusion_reach == 0.0 || is_sheet(met.medium)) return;
    vec3 direction = kept_on(met.face, matt_direction(met.solid.normal, woven_pair(place_of(slot))));
    float reach = occlusion_reach * (view.orthographic ? length(view.down) : distance(met.position, view.eye));
    float hidden = 1.0 - find_contact(met.position + (met.clearance + met.bulge) * met.face, direction, reach, GROUND, true).passed;
    // What hides the sky is lit too, and is taken to be about as pale as this surface.
    imageStore(ambient, place_of(slot), vec4(min(skylight * (1.0 - 0.6 * matt), MAX_RADIANCE), hidden));
}
#endif

// Adds the light that the surface itself sends back, and changes the fork for what its opaque share does.
void shine(uint slot, Flight flight, Meeting met, inout Path path, inout Fork fork) {
    uint sheet = is_sheet(met.medium) ? AIR : sheet_among(flight.media);
    float depth = sheet != AIR ? depth_in(sheet, path, met.position) : 0.0;
    vec3 to_eye = -flight.direction, sheen = sheen_of(met.solid, to_eye);
    vec3 matt = (1.0 - met.solid.metallic) * min(met.solid.color, 1.0) * (1.0 - sheen);
    vec3 sent = met.is_unlit ? met.solidity * met.solid.color : (met.ior == 1.0 ? met.solidity : 1.0) * met.emission;

    vec3 gain = vec3(1.0), recycled = vec3(1.0);
#ifndef REFERENCE
    if (flight.media != AIR && !is_sheet(met.medium)) {
        vec3 through = unabsorbed(sheet, vec3(1.0), 1.2 * depth);
        recycled = 1.0 / (1.0 - BED_SENT_BACK * (matt + sheen) * through * through * through);
        gain = SKY_LET_IN * through * recycled;
    }
#endif
    if (!met.is_unlit && (met.solidity > 0.0 || is_sheet(met.medium))) {
        // Foam is lit from above, from whichever side it is seen.
        Meeting lit = met;
        if (is_sheet(met.medium) && met.is_leaving) lit.solid.normal = -met.solid.normal;
        Sunlight sun = sunlight_on(lit, sheet, depth);
        vec3 shown = matt * sun.light * saturate(dot(lit.solid.normal, sun.direction));
#ifdef CAUSTICS
        shown += matt * landed_light(met.position, met.face);
#endif
        // A glint that a scattered path finds is rare, and would be a speck.
        if ((path.flags & HAS_SCATTERED) == 0u) shown += sun.light * glint_of(met.solid, to_eye, sun.direction);
        sent += light.sun_color * (met.solidity * recycled * shown + (1.0 - met.solidity) * met.glow * media[met.medium].glow * sun.light);
        if (is_sheet(met.medium)) path.sunniness = sun.share;
    }
#ifdef LAMPS
    if (!met.is_unlit && (met.solidity > 0.0 || leg.leg_number == 0u)) sent += lamplight_on(slot, met, met.solidity * matt, to_eye, innermost(flight.media));
#endif
    path.light += path.weight * sent;

#ifdef REFERENCE
    scatter(slot, flight, met, matt * met.solid.ambient_occlusion, sheen, path, fork);
#else
    if (!met.is_unlit && met.solidity > 0.0) add_ambient(slot, flight, met, matt, sheen, gain, path, fork);
#endif
}

uvec2 advance(uint slot) {
    Flight flight = flights[slot];
    Hit hit = hits[slot];
    Path path = restored(paths[slot]);
    if (hit.distance == NOTHING) {
        if (leg.leg_number == 0u && light.plain_sky && flight.media == AIR) path.flags |= IS_AUTHORED;
        note_first(slot, NOTHING, vec4(0.0));
        if (!hides_sky || leg.leg_number > 0u || flight.media != AIR) escape(path, flight);
        paths[slot] = stored(path);
        return uvec2(NO_SLOT);
    }

    float width = flight.width + hit.distance * (leg.pixel_angle + 0.3 * path.spread);
    Meeting met = meet(flight, hit, width);
    note_first(slot, depth_of(met.position), vec4((met.is_leaving && met.medium != AIR ? -1.0 : 1.0) * met.solid.normal, float((hit.kind & IS_MESH) == 0u)));
    flight.media = media_before(flight, met);
    // An unlit colour is shown as written, with no haze.
    if (met.is_unlit && leg.leg_number == 0u && flight.media == AIR) path.flags |= IS_AUTHORED;
    if (!met.is_unlit || flight.media != AIR) travel(path, flight, tint_along(path, met, innermost(flight.media)), hit.distance);

    Fork fork = fork_at(slot, flight, hit, met, width);
    shine(slot, flight, met, path, fork);
    if (is_sheet(met.medium)) {
        path.level = met.position.y;
        path.glint *= media[met.medium].glint;
    }

    bool goes_on = strength(fork.on.share) >= strength(fork.back.share);
    Branch stronger = goes_on ? fork.on : fork.back, weaker = goes_on ? fork.back : fork.on;
    bool splits = !leg.is_last_leg && may_branch(slot, path, weaker.share);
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
    if (leg.is_last_leg) path.light += guessed_light(path, met.position, stronger, kept);
    return send_both(slot, path, met, stronger, weaker, splits, width);
}

void main() {
    uint slot = own_slot();
    uvec2 next = uvec2(NO_SLOT);
    if (slot != NO_SLOT) next = advance(slot);
    enqueue(next);
}
