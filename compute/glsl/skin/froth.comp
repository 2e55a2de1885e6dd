// Spreads each particle of foam over the eight nearest nodes. One that is far from all liquid finds no brick.

#include "graph/items.glsl"
#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 128) in;

layout(set = 2, binding = 0) uniform Froth { uint foam_count; };
// A place each, and how much foam it is.
layout(set = 2, binding = 1) readonly buffer Foam { vec4 foam[]; };
layout(set = 2, binding = 2) buffer Amounts { uint amounts[]; };

void main() {
    uint index = item_index(128u);
    if (index >= foam_count) return;
    vec3 position = foam[index].xyz * inverse_voxel;
    float amount = typical_mass * min(foam[index].w, HEAVIEST);
    if (!(amount > 0.0) || !all(lessThan(abs(position), vec3(FARTHEST_PARTICLE)))) return;
    ivec3 first = ivec3(floor(position));
    uint home = number_of(find_entry(first >> 3));
    if (home == NONE) return;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 offset = place_in_tile(corner, 2);
        vec3 weights = 1.0 - abs(position - vec3(first + offset));
        uint node = node_index(home, (first & 7) + offset);
        if (node != NONE) atomicAdd(amounts[node], uint(UNIT_MASS * amount * weights.x * weights.y * weights.z + 0.5));
    }
}
