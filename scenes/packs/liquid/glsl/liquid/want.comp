// Counts the particles that want each brick.

#define TABLE_ACCESS
#define CLAIMS

#include "liquid/particles.glsl"
#include "liquid/table.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Want { int reach; };   // in cells round a particle's own: 1 or 2

void main() {
    uint particle = item_index(64u);
    if (!is_alive(particle)) return;
    ivec3 own = ivec3(floor(spheres[particle].xyz / cell_size)), least = (own - reach) >> 2, most = (own + reach) >> 2;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 brick = least + corner_of(corner);
        if (any(greaterThan(brick, most))) continue;
        bool is_new;
        uint slot = claim_slot(brick, 0u, is_new);
        if (slot != NONE) atomicAdd(table[slot].brick, 1u);
    }
}
