// Gives each vertex a weighted mean of a quantity that the particles near it have.

#include "graph/items.glsl"
#include "orbs/lookup.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform Carry {
    uint vertex_count;
    uint width;    // the quantity's numbers, up to 4
    uint stride;   // from one particle's to the next's
};
layout(set = 2, binding = 1) readonly buffer Vertices { float vertices[]; };
layout(set = 2, binding = 2) readonly buffer Values { uint values[]; };
layout(set = 2, binding = 3) writeonly buffer Carried { float carried[]; };

vec4 value_of(uint orb) {
#ifdef COLOR
    vec4 root = unpackUnorm4x8(values[stride * orb]);
    return root * root;
#else
    uvec4 at = stride * orb + min(uvec4(0u, 1u, 2u, 3u), width - 1u);
    return uintBitsToFloat(uvec4(values[at.x], values[at.y], values[at.z], values[at.w]));
#endif
}

void main() {
    uint vertex = item_index(64u);
    if (vertex >= vertex_count) return;
    vec3 point = vec3(vertices[6u * vertex], vertices[6u * vertex + 1u], vertices[6u * vertex + 2u]);
    ivec3 cell = ivec3(floor(point * inverse_cell_size));
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(int(levels));
        uvec2 run = run_of(level, cell >> level);
        for (uint entry = run.x; entry < run.y; entry++) {
            vec4 sphere = entries[entry];
            float nearness = 1.0 - max(distance(point, sphere.xyz) - sphere.w, 0.0) / listed_beyond;
            if (nearness <= 0.0 || level_of(sphere) != level) continue;
            float weight = square(square(nearness));
            sum += weight * value_of(orb_of(entry));
            weights += weight;
        }
    }
    for (uint part = 0u; part < width; part++) carried[width * vertex + part] = sum[part] / max(weights, 1e-30);
}
