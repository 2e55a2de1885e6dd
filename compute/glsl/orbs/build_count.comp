// The first pass of the build: counts each slot's orbs, marks the occupied blocks, and finds the bounds.
// With HOMES it counts nothing, but copies the orbs into their sorted order and notes the cells that each touches.

#define GRID_ACCESS
#include "graph/items.glsl"
#include "orbs/grid.glsl"

const uint THREADS = 256u;
layout(local_size_x = THREADS) in;

#ifdef HOMES
layout(set = 1, binding = 9) readonly buffer Origins { uint origins[]; };
layout(set = 1, binding = 10) writeonly buffer Sorted { vec4 sorted[]; };
layout(set = 1, binding = 11) writeonly buffer Tags { uvec2 tags[]; };
#endif

// Most orbs mark the same few large blocks. Remembering recent marks spares the device's memory their atomics.
shared uint recent_marks[THREADS];
shared uint group_bounds[6];
shared uint group_levels;

void mark(uint bit) {
    if (recent_marks[bit % THREADS] == bit) return;
    if (atomicExchange(recent_marks[bit % THREADS], bit) == bit) return;
    if ((blocks[bit >> 5u] & (1u << (bit & 31u))) == 0u) atomicOr(blocks[bit >> 5u], 1u << (bit & 31u));
}

void mark_blocks(Footprint ball) {
    for (int tier = 1; tier <= block_tiers; tier++) {
        ivec3 least = ball.least >> (2 * tier), most = ball.most >> (2 * tier);
        for (int z = least.z; z <= most.z; z++) {
            for (int y = least.y; y <= most.y; y++) {
                for (int x = least.x; x <= most.x; x++) mark(block_bit(ball.level, tier, ivec3(x, y, z)));
            }
        }
    }
}

void widen(int side, int cell) {
    uint biased = uint(cell + BOUNDS_BIAS);
    if (biased > group_bounds[side]) atomicMax(group_bounds[side], biased);
}

// Returns a bit for each of the eight cells that it touches.
uint add(vec4 sphere) {
    Footprint ball = footprint(sphere, level_of(sphere));
    uint corners = 0u;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 cell;
        if (!touches(ball, corner, cell)) continue;
        corners |= 1u << corner;
#ifndef HOMES
        atomicAdd(slots[slot_of(ball.level, cell)].count, 1u);
#endif
    }
    mark_blocks(ball);

    vec3 center = sphere.xyz * inverse_cell_size;
    float reach = (sphere.w + listed_beyond) * inverse_cell_size;
    for (int axis = 0; axis < 3; axis++) {
        widen(axis, int(floor(center[axis] + reach)));
        widen(axis + 3, -int(floor(center[axis] - reach)));
    }
    if ((group_levels & (1u << ball.level)) == 0u) atomicOr(group_levels, 1u << ball.level);
    return corners;
}

void main() {
    uint thread = gl_LocalInvocationIndex, index = item_index(THREADS);
    recent_marks[thread] = ~0u;
    if (thread < 6u) group_bounds[thread] = 0u;
    if (thread == 6u) group_levels = 0u;
    barrier();

#ifdef HOMES
    if (index < summary.sorted_count) {
        vec4 sphere = spheres[origins[index]];
        sorted[index] = sphere;
        tags[index] = uvec2(origins[index], add(sphere));
    }
#else
    if (index < orb_count && is_listed(spheres[index])) add(spheres[index]);
#endif
    barrier();

    if (thread < 6u) atomicMax(summary.bounds[thread], group_bounds[thread]);
    if (thread == 6u) atomicOr(summary.levels, group_levels);
}
