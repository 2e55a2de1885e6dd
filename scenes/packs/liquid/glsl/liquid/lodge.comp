// Counts the particles in each brick, and notes the bricks round it that they want.

#define TABLE_ACCESS
#define LODGER_ACCESS
#define CLAIMS

#include "liquid/lodgers.glsl"
#include "liquid/particles.glsl"
#include "liquid/table.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Lodge { int reach; };   // in cells round a particle's own: 1 or 2
// Each particle's slot or NONE, and how many came there before it.
layout(set = 1, binding = 2) writeonly buffer Tickets { uvec2 tickets[]; };

// The bits of the bricks that a cell reaches along one axis, `stride` apart.
uint reached(int place, uint stride) { return uint(place < reach) | 1u << stride | uint(place + reach > 3) << 2u * stride; }

void main() {
    uint particle = item_index(64u), earlier = 0u;
    if (!is_alive(particle)) return;
    ivec3 own = ivec3(floor(spheres[particle].xyz / cell_size));
    bool is_new;
    uint slot = claim_slot(own >> 2, 0u, is_new);
    if (slot != NONE) {
        uint wants = reached(own.x & 3, 1u) * reached(own.y & 3, 3u) * reached(own.z & 3, 9u);
        if ((wants & ~lodgers[slot].wants) != 0u) atomicOr(lodgers[slot].wants, wants);
        earlier = atomicAdd(lodgers[slot].count, 1u);
    }
    tickets[particle] = uvec2(slot, earlier);
}
