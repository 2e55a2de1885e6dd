// Adds each particle's weight to its bricks. The weights differ, so that lone drops go a few at a time.

#define TABLE_ACCESS
#define CLAIMS

#include "liquid/crowding.glsl"
#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

void main() {
    uint particle = item_index(64u);
    if (!is_alive(particle)) return;
    uint weight = uint(mix(16.0, 256.0, lots_of(particle, 0u).x));
    for (int corner = 0; corner < 8; corner++) {
        bool is_new;
        uint slot = claim_slot(home_of(spheres[particle]) + corner_of(corner), 0u, is_new);
        if (slot != NONE && table[slot].brick < PLENTY) atomicAdd(table[slot].brick, weight);
    }
}
