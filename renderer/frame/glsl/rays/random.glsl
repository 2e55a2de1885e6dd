// The lots that a path draws.

#ifndef RAYS_RANDOM
#define RAYS_RANDOM

#include "rays/leg.glsl"
#include "rays/sampling.glsl"

// What a pair of numbers is for.
const uint FOR_CHOICE = 1u, FOR_FACET = 2u, FOR_BOUNCE = 3u, FOR_SURVIVAL = 4u, FOR_LAMP = 5u, FOR_VEIL = 6u;

// Two numbers from 0 up to 1, spread evenly over a pixel's samples.
vec2 random_pair(uint slot, uint purpose) {
    uvec2 place = uvec2(place_of(slot));
#ifdef EDGES
    // Which slot a spare path gets is up to chance.
    if (slot % leg.trunk_count >= leg.path_count) place = floatBitsToUint(flight_in(slot).origin.xy);
#endif
    return sobol(leg.sample_number, hash(uvec3(place, purpose + 8u * (slot / leg.trunk_count + 4u * leg_number))));
}

#endif
