// A hit on a relief, between the pass that finds it and the one that describes it.

#ifndef RELIEF_LANDED
#define RELIEF_LANDED

#include "rays/refractor.glsl"

const uint HAS_LANDED = 1u << 15u;

// `ground` is where that water is without a lip, and `beyond` the way on to a mesh.
Hit landed_hit(float distance, bool from_below, vec2 ground, float beyond) {
    return Hit(distance, kind_of_crossing(from_below) | HAS_LANDED | (floatBitsToUint(beyond) & 0xffff0000u), floatBitsToUint(ground));
}

bool has_landed(Hit hit) { return (hit.kind & (HAS_LANDED | IS_MESH)) == HAS_LANDED; }
vec2 ground_of(Hit landed) { return uintBitsToFloat(landed.detail); }
float beyond_of(Hit landed) { return uintBitsToFloat(landed.kind & 0xffff0000u); }

#endif
