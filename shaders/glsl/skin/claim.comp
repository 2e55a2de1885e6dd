// Makes the bricks that the particles need, and their pages. The first particle of each home does so for all there.

#define KEY_ACCESS
#define ENTRY_ACCESS
#define BRICK_ACCESS

#include "graph/items.glsl"
#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 128) in;

// The index of a brick's entry, or NONE if the table is full.
uint claim_entry(ivec3 brick) {
    uint key = key_of(brick >> 3), slot = first_slot(key);
    for (uint probe = 0u; probe < MAX_PROBES; probe++) {
        uint found = keys[slot];
        if (found == 0u) found = atomicCompSwap(keys[slot], 0u, key);
        if (found == 0u || found == key) return CUBE * slot + index_in_cube(brick);
        slot = next_slot(slot);
    }
    return NONE;
}

// Reading first spares nearly every particle an atomic operation.
bool is_first_to_set(uint entry, uint flag) {
    if (entry == NONE || (entries[entry].brick & flag) != 0u) return false;
    return (atomicOr(entries[entry].brick, flag) & flag) == 0u;
}

void main() {
    Particle particle = particle_at(item_index(128u));
    if (particle.mass == 0.0 || !is_first_to_set(claim_entry(particle.home), IS_HOME)) return;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 brick = particle.home + place_in_tile(corner, 2);
        uint entry = claim_entry(brick);
        if (!is_first_to_set(entry, IS_CLAIMED)) continue;
        uint number = atomicAdd(bricks.count, 1u);
        if (number >= brick_room) continue;
        bricks.list[number] = ivec4(brick, int(entry));
        atomicOr(entries[entry].brick, (number + 1u) << BRICK_SHIFT);
    }
}
