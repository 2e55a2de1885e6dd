// Spreads each particle's colour over the eight nearest of every second node, with the weight as a fourth channel.
// An invocation has one channel of one particle.

#include "graph/items.glsl"
#include "orbs/spot.glsl"
#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 128) in;

// Four channels for each of a brick's four nodes a side.
layout(set = 2, binding = 0) buffer Dyes { uint dyes[]; };

void main() {
    uint item = item_index(128u), channel = item & 3u;
    Particle particle = particle_at(item >> 2u);
    if (particle.mass == 0.0) return;
    uint home = number_of(find_entry(particle.home));
    if (home == NONE) return;

    float value = channel == 3u ? 1.0 : square(float((details[item >> 2u].x >> (8u * channel)) & 0xffu) / 255.0);
    vec3 position = 0.5 * particle.position - vec3(4 * particle.home);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 node = ivec3(position) + place_in_tile(corner, 2), place = node & 3;
        vec3 weights = 1.0 - abs(position - vec3(node));
        uint holder = brick_holding(home, 2 * node), amount = uint(UNIT_MASS * value * weights.x * weights.y * weights.z + 0.5);
        if (holder != NONE) atomicAdd(dyes[4u * (64u * holder + uint(place.x + 4 * place.y + 16 * place.z)) + channel], amount);
    }
}
