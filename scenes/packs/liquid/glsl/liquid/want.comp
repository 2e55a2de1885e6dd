// Has all the particles of a brick want each brick that any of them is near.

#define TABLE_ACCESS
#define CLAIMS

#include "liquid/lodgers.glsl"
#include "liquid/table.glsl"

layout(local_size_x = 64) in;

void main() {
    uint slot = item_index(64u);
    if (slot >> levels[0].y != 0u || lodgers[slot].count == 0u) return;
    Lodgers own = lodgers[slot];
    ivec3 brick = brick_with(table[slot].key);
    for (uint side = 0u; side < 27u; side++) {
        if ((own.wants >> side & 1u) == 0u) continue;
        bool is_new;
        uint other = claim_slot(brick + ivec3(side % 3u, side / 3u % 3u, side / 9u) - 1, 0u, is_new);
        if (other != NONE) atomicAdd(table[other].brick, own.count);
    }
}
