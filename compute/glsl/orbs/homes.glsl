// The build of a large group, whose scattered writes would otherwise miss the GPU's cache eight times an orb.
//
// An orb's home is the slot of the last of the eight cells that it may touch. Orbs are sorted by home, with one write
// each. Then every slot gathers its run from the eight homes whose orbs may touch it, and writes that run in order.

#ifndef ORBS_HOMES
#define ORBS_HOMES

#include "orbs/grid.glsl"

const uint NO_HOME = ~0u;

uint home_of(vec4 sphere) {
    Footprint ball = footprint(sphere, level_of(sphere));
    return slot_of(ball.level, ball.most);
}

// The home of the orbs for which a slot holds cell `corner` of the eight.
uint home_beside(uint slot, int corner) { return (slot + slot_of(0, side_of(corner))) & slot_mask; }

#endif
