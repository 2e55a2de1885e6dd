// Moves each vertex along its edge on to the surface, and gives it the surface's own normal.

#include "graph/items.glsl"
#include "orbs/kernel.glsl"

layout(local_size_x = 64) in;

// A vertex stays a 512th of its edge from either end, so that no two coincide.
const int HALVINGS = 8;

layout(set = 2, binding = 0) uniform Vertices { uint vertex_count; };
// Six numbers each. The edge's ends become the position and the normal.
layout(set = 2, binding = 1) buffer Ends { float ends[]; };

void main() {
    uint first = 6u * item_index(64u);
    if (first >= 6u * vertex_count) return;
    vec3 wet = vec3(ends[first], ends[first + 1u], ends[first + 2u]), dry = vec3(ends[first + 3u], ends[first + 4u], ends[first + 5u]);
    for (int halving = 0; halving < HALVINGS; halving++) {
        vec3 middle = 0.5 * (wet + dry);
        if (is_inside(middle)) wet = middle;
        else dry = middle;
    }
    vec3 position = 0.5 * (wet + dry), normal = spot_at(wet).normal;
    for (uint axis = 0u; axis < 3u; axis++) {
        ends[first + axis] = position[axis];
        ends[first + 3u + axis] = normal[axis];
    }
}
