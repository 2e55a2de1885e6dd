// For each page: how far a ray may leap from each of its bricks, and its part of the summary.

#define ENTRY_ACCESS
#define SUMMARY_ACCESS

#include "skin/bricks.glsl"
#include "skin/summary.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform Bulk {
    vec3 bulk_least;   // in voxels
    vec3 bulk_most;
};

// Each invocation has two bricks a side. It is no array of bools, which wgpu garbles on NVIDIA's driver.
shared uint surfaces[64];
shared uint box[6];

void main() {
    uint slot = workgroup_number(), thread = gl_LocalInvocationIndex;
    if (slot > (NONE >> page_shift) || keys[slot] == 0u) return;
    if (thread < 6u) box[thread] = 0u;
    ivec3 first = 2 * place_in_tile(int(thread), 4), least = ivec3(BOX_BIAS), most = ivec3(-BOX_BIAS);
    for (int corner = 0; corner < 8; corner++) {
        Entry entry = entries[CUBE * slot + index_in_cube(first + place_in_tile(corner, 2))];
        if ((entry.shape & BOX) == 0u) continue;
        ivec3 origin = 8 * bricks.list[number_of(entry)].xyz;
        least = min(least, origin + least_of(entry.shape));
        most = max(most, origin + most_of(entry.shape));
    }
    bool has_surface = least.x < most.x;
    surfaces[thread] = uint(has_surface);
    barrier();

    bool is_quarter_clear = true;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 other = ((first >> 1) & 2) + place_in_tile(corner, 2);
        is_quarter_clear = is_quarter_clear && surfaces[other.x + 4 * other.y + 16 * other.z] == 0u;
    }
    uint leap = is_quarter_clear ? 2u : has_surface ? 0u : 1u;
    for (int corner = 0; corner < 8; corner++) {
        entries[CUBE * slot + index_in_cube(first + place_in_tile(corner, 2))].shape |= leap << LEAP_SHIFT;
    }
    for (int axis = 0; axis < 3 && has_surface; axis++) {
        atomicMax(box[axis], uint(BOX_BIAS + most[axis]));
        atomicMax(box[axis + 3], uint(BOX_BIAS - least[axis]));
    }
    barrier();

    if (box[0] == 0u) return;
    ivec3 corner = BOX_BIAS - ivec3(box[3], box[4], box[5]);
    bool is_bulk = all(greaterThanEqual(vec3(corner), bulk_least)) && all(lessThanEqual(vec3(corner), bulk_most));
    if (thread < 6u) atomicMax(summary.boxes[uint(is_bulk ? BULK : STRAYS) + thread], box[thread]);
    if (thread < uint(TIERS)) {
        uint bit = block_bit(int(thread) + 1, corner >> 6);
        atomicOr(summary.blocks[bit >> 5u], 1u << (bit & 31u));
    }
}
