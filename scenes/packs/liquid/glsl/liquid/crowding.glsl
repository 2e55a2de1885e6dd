// Wide spray can want more bricks than the skin has room for, and the first to ask would get them. So the loneliest drops
// are left out beforehand. The table holds the skin's bricks here, each with the weight of the particles that want it.

#ifndef LIQUID_CROWDING
#define LIQUID_CROWDING

#include "liquid/table.glsl"

// `GRADES` in `thinning.rs`.
const uint GRADES = 145u;
// The weight of the top grade. Adding no more to that spares most of the liquid an atomic operation.
const uint PLENTY = 1u << 13u;

layout(set = 1, binding = 0) uniform Crowding {
    float inverse_voxel;
    uint brick_room;
};

// The first of the eight bricks that `skin/particle.glsl` gives a particle.
ivec3 home_of(vec4 sphere) { return (ivec3(floor(sphere.xyz * inverse_voxel)) - 3) >> 3; }

// Sixteen to each doubling, from a weight of 16 up.
uint grade_of(uint weight) { return min((floatBitsToUint(float(max(weight, 16u))) - floatBitsToUint(16.0)) >> 19u, GRADES - 1u); }

#endif
