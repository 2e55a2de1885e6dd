// Makes the bricks that the particles need, and their pages. The first particle of each home does so for all there.

#define KEY_ACCESS
#define ENTRY_ACCESS
#define BRICK_ACCESS

#include "graph/items.glsl"
#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 128) in;

// It runs first on a sample. Otherwise the whole GPU would queue to make the same few pages.
layout(set = 2, binding = 0) uniform Sample { uint stride; };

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

void claim_brick(ivec3 brick) {
    uint entry = claim_entry(brick);
    if (!is_first_to_set(entry, IS_CLAIMED)) return;
    uint number = atomicAdd(bricks.count, 1u);
    if (number >= brick_room) return;
    bricks.list[number] = ivec4(brick, int(entry));
    atomicOr(entries[entry].brick, HAS_SHELF | word_of(uvec3(shelf_of(number))));
}

// The homes that this workgroup was first to. It claims their bricks side by side, since each claim is mostly waiting.
shared ivec3 homes[128];
shared uint home_count;

void main() {
    if (gl_LocalInvocationIndex == 0u) home_count = 0u;
    barrier();
    Particle particle = particle_at(stride * item_index(128u));
    if (particle.mass > 0.0 && is_first_to_set(claim_entry(particle.home), IS_HOME)) homes[atomicAdd(home_count, 1u)] = particle.home;
    barrier();
    for (uint job = gl_LocalInvocationIndex; job < 8u * home_count; job += 128u) claim_brick(homes[job >> 3u] + place_in_tile(int(job & 7u), 2));
}
