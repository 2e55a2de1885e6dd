// A surface's claim on the sun: what it adds to a path, if no shadow falls on it and for the caustics that do.
//
// Settling one takes a search of the meshes and of the photons, which goes three times as fast in a pass of its own.
// In `traced` a path that ends at the surface leaves its claim in its slot, and one pass settles those of all legs. In
// `reference` paths go on, so claims have slots after theirs, and are settled leg by leg.

#ifndef RAYS_CLAIMS
#define RAYS_CLAIMS

#include "frame/color.glsl"
#include "rays/caustics.glsl"
#include "rays/coats.glsl"
#include "rays/focus.glsl"
#include "rays/media.glsl"

struct Claim {
    vec3 position;
    vec3 face;
    float lift;       // of a shadow ray's start, so that the facets of a smooth mesh do not shade one another
    uint sheet;       // that it lies in, or AIR
    float wet;        // the sun's way through that
    vec3 direct;      // in the full sun
    vec3 response;    // to one sun's worth of caustics
};

float share_passing(vec3 origin, vec3 direction, float distance) { return find_contact(origin, direction, distance, SHADES, true).passed; }

// The light, and in alpha the share of the sun that no mesh shades. That is 0 if it lights nothing, unless `is_wanted`.
vec4 settled(Claim claim, bool is_wanted) {
    vec3 through_sheet = vec3(0.0), sum = claim.direct;
    float share = float(max_component(sum) > 0.0 || is_wanted);
#ifdef SHEETS
    if (claim.sheet != AIR) through_sheet = sun_from_under(media[claim.sheet].ior);
#endif
#ifdef SHADOWS
    vec3 origin = claim.position + claim.lift * claim.face;
    for (int stretch = claim.wet > 0.0 ? 0 : 1; stretch < 2 && share > 0.0; stretch++) {
        share *= share_passing(origin, stretch == 0 ? through_sheet : leg.sun, stretch == 0 ? claim.wet : NOTHING);
        origin += claim.wet * through_sheet;
    }
#endif
    sum *= share;
#ifdef CAUSTICS
    if (share > 0.0) sum *= uncovered(claim.position, claim.position + claim.wet * through_sheet, leg.sun, leg.jitter);
    if (max_component(claim.response) > 0.0) sum += claim.response * landed_light(claim.position, claim.face);
#endif
    return vec4(sum, share);
}

#ifdef REFERENCE
uint slot_of_claim(uint slot) { return slot + (1u + uint(BRANCHES)) * leg.trunk_count; }
#else
uint slot_of_claim(uint slot) { return slot; }
#endif

#ifdef SETTLING
Claim claim_of(uint path) {
    uint slot = slot_of_claim(path);
    vec4 start = uintBitsToFloat(flights[slot].start), heading = uintBitsToFloat(flights[slot].heading);
    uvec4 words = hits[slot];
    return Claim(start.xyz, unpack_normal(words.x), start.w, words.y, heading.w, heading.rgb, vec3(unpackHalf2x16(words.z), uintBitsToFloat(words.w)));
}
#elif defined(LEAVES_CLAIMS)
layout(set = 2, binding = 22) buffer ClaimsHead {
    uint workgroups[3];
    uint count;
} claims_head;
layout(set = 2, binding = 23) writeonly buffer Claims { uint claims[]; };

void leave_claim(uint path, Claim claim) {
    uint slot = slot_of_claim(path);
    flights[slot] = StoredFlight(floatBitsToUint(vec4(claim.position, claim.lift)), floatBitsToUint(vec4(claim.direct, claim.wet)));
    hits[slot] = uvec4(pack_normal(claim.face), claim.sheet, packHalf2x16(min(claim.response.rg, MAX_RADIANCE)), floatBitsToUint(claim.response.b));
    uint place = atomicAdd(claims_head.count, 1u);
    claims[place] = path;
    if (place % SETTLING_WORKGROUP == 0u) atomicMax(claims_head.workgroups[0], place / SETTLING_WORKGROUP + 1u);
    if (place == 0u) {
        atomicMax(claims_head.workgroups[1], 1u);
        atomicMax(claims_head.workgroups[2], 1u);
    }
}
#endif

#endif
