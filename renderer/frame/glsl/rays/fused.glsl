// The frame of a pass that takes the paths of a leg all the way to their ends.
//
// Late legs have few rays, so a pass for each would mostly wait for its slowest. Here no path waits for any but its
// neighbours, and an invocation whose path has ended takes up another.

#ifndef RAYS_FUSED
#define RAYS_FUSED

#include "rays/meshes.glsl"

// After so many legs an invocation takes up no new path, and leaves the rest to those that start later.
const uint BUSY_LEGS = 48u;
// A branch that waits is its slot, with its leg over these bits.
const uint SLOT_BITS = 24u;

void main() {
    uint slot = NO_SLOT;
    uvec2 waiting = uvec2(NO_SLOT);
    for (uint turn = 0u; turn <= BUSY_LEGS + (1u + uint(BRANCHES)) * leg.last_number; turn++) {
        if (slot == NO_SLOT && waiting.x != NO_SLOT) {
            slot = waiting.x & ((1u << SLOT_BITS) - 1u);
            leg_number = waiting.x >> SLOT_BITS;
            waiting = uvec2(waiting.y, NO_SLOT);
        } else if (slot == NO_SLOT) {
            uint place = turn < BUSY_LEGS ? atomicAdd(next_head.count, 1u) : NO_SLOT;
            if (place >= queue_head.count) return;
            slot = queue[place];
            leg_number = leg.number;
        }
#ifdef RAYS_REFRACTOR
        meet_refractor(slot);
#endif
        meet_meshes(slot);
        uvec2 next = advance(slot);
        slot = next.x;
        leg_number++;
        if (next.y != NO_SLOT) waiting = uvec2(next.y | leg_number << SLOT_BITS, waiting.x);
    }
}

#endif
