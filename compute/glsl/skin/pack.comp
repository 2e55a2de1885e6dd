// Writes each brick's nine nodes a side into the atlas, as `atlas.glsl` reads them, and finds where its surface may be.

#define ENTRY_ACCESS

#include "skin/body.glsl"
#include "skin/bricks.glsl"

layout(local_size_x = 256) in;

const int SIDE = 11;
// More than the atlas's half floats can be wrong by, near the surface.
const float ROUNDING = 0.02;

layout(set = 2, binding = 0) readonly buffer Field { float field[]; };
layout(set = 2, binding = 1, rgba16f) writeonly uniform image3D atlas;

shared float tile[SIDE * SIDE * SIDE];
// The slices where there may be liquid, and those where there may be air.
shared uint wet_slices;
shared uint dry_slices;

// The slices beside a node in which its own part of the interpolated field may be above zero.
uint slices_above_zero(ivec3 node, float value, vec3 gradient) {
    vec3 rise = 0.5 * gradient;
    float highest = value + dot(abs(rise), vec3(1.0)) + ROUNDING;
    uvec3 before = uvec3(greaterThan(highest - max(rise, 0.0), vec3(0.0)));
    uvec3 after = uvec3(greaterThan(highest + min(rise, 0.0), vec3(0.0)));
    return word_of(((before | after << 1u) << uvec3(node) >> 1u) & 0xffu);
}

void main() {
    uint number = workgroup_number();
    if (!is_brick(number)) return;
    int thread = int(gl_LocalInvocationIndex);
    if (thread == 0) {
        wet_slices = 0u;
        dry_slices = 0u;
    }
    for (int at = thread; at < SIDE * SIDE * SIDE; at += 256) {
        uint node = node_index(number, place_in_tile(at, SIDE) - 1);
        tile[at] = node == NONE ? FAR_OUTSIDE : field[node];
    }
    barrier();

    uint wet = 0u, dry = 0u;
    ivec3 shelf = 9 * shelf_of(number);
    for (int texel = thread; texel < 9 * 9 * 9; texel += 256) {
        ivec3 node = place_in_tile(texel, 9);
        int at = node.x + 1 + SIDE * (node.y + 1 + SIDE * (node.z + 1));
        vec3 after = vec3(tile[at + 1], tile[at + SIDE], tile[at + SIDE * SIDE]);
        vec3 gradient = 0.5 * (after - vec3(tile[at - 1], tile[at - SIDE], tile[at - SIDE * SIDE]));
        imageStore(atlas, shelf + node, vec4(gradient, tile[at] - 0.5 * dot(gradient, vec3(node - 4))));
        wet |= slices_above_zero(node, tile[at], gradient);
        dry |= slices_above_zero(node, -tile[at], -gradient);
    }
    if ((wet & ~wet_slices) != 0u) atomicOr(wet_slices, wet);
    if ((dry & ~dry_slices) != 0u) atomicOr(dry_slices, dry);
    barrier();

    if (thread != 0) return;
    ivec3 both = ivec3(three_bytes(wet_slices & dry_slices));
    uint box = word_of(uvec3(findLSB(both) + 16 * (findMSB(both) + 1)));
    bool has_surface = all(notEqual(both, ivec3(0)));
    bool is_liquid = tile[SIDE * SIDE * SIDE / 2] > 0.0;
    entries[bricks.list[number].w].shape = has_surface ? box : is_liquid ? IS_LIQUID : 0u;
}
