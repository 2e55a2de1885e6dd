// Takes each photon over the surface that it has met, or lands it there. One that met no lens or glass is dropped,
// since shadow rays find that light.

#define LANDING

#include "rays/branches.glsl"
#include "rays/caustics.glsl"

layout(set = 2, binding = 20, r32f) writeonly uniform image2D cover;

uvec2 advance(uint slot) {
    Flight flight = flight_in(slot);
    Hit hit = hit_in(slot);
    if (hit.distance == NOTHING) return uvec2(NO_SLOT);
    Path path = restored(paths[slot]);
    float width = flight.width + hit.distance * path.spread;
    Meeting met = meet(flight, hit, width);
    flight.media = media_before(flight, met);
    uint medium = innermost(flight.media);
    path.weight *= unabsorbed(medium, tint_along(path, met, medium), hit.distance);

    bool is_bent = (path.flags & HAS_MET_LENS) != 0u;
    float sunning = is_bent ? sunning_weight(slot, met.solidity) : 0.0;
    if (sunning > 0.0) land(met.position, met.face, sunning * path.weight, width);
    if (!is_bent && (rank_of(met.medium) > 0u || met.ior != 1.0)) {
        // The margin keeps the opaque share of a glass out of its own shadow.
        imageStore(cover, place_of(slot), vec4(dot(beam_corner - met.position, leg.sun) + (met.solidity > 0.0 ? 3.0 * beam_spacing : 0.0)));
        path.flags |= HAS_MET_LENS;
    }
    if (met.solidity == 1.0) return uvec2(NO_SLOT);

    // A beam fans out more where it grazes a curve.
    Fork fork = fork_at(slot, flight, hit, met, 1.5 * width / max(-dot(met.face, flight.direction), 0.1));
    // Until then a photon stands for the sun's straight way down.
    if ((path.flags & HAS_MET_LENS) == 0u) return uvec2(send(slot, path, met, fork.on, width), NO_SLOT);
    bool goes_on = strength(fork.on.share) >= strength(fork.back.share);
    Branch stronger = goes_on ? fork.on : fork.back, weaker = goes_on ? fork.back : fork.on;
    bool splits = may_branch(slot, path, weaker.share);
    return send_both(slot, path, met, splits ? stronger : either(slot, stronger, weaker), weaker, splits, width);
}
