// Adds each particle's mass and momentum to the cells and faces on its own side of every wall. A workgroup sums one
// brick's particles in shared memory, so that a sixteenth as many additions reach the grid.

#include "liquid/particles.glsl"
#include "liquid/sight.glsl"
#include "liquid/sums.glsl"

const uint WORKGROUP = 128u;
layout(local_size_x = WORKGROUP) in;

layout(set = 1, binding = 0) buffer Sums { int sums[]; };
// 256 times each particle's brick, and the cells that it sees.
layout(set = 1, binding = 1) buffer Homes { uint homes[]; };
layout(set = 1, binding = 2) readonly buffer Spans { uvec2 spans[]; };
layout(set = 1, binding = 3) readonly buffer Roll { uint roll[]; };

// The brick, with one more cell on each side. Each kind of sum starts in another bank.
const uint TILE = 216u, PITCH = 220u;
shared int tile[SUMS * PITCH];
shared uint shut_faces;

uint cell_in_tile(uint brick, uint cell) { return cell_at(brick, ivec3(cell % 6u, cell / 6u % 6u, cell / 36u) - 1); }

void add(Tap to, uint sum, int amount) { atomicAdd(tile[PITCH * sum + uint(to.place.x + 6 * to.place.y + 36 * to.place.z + 43)], amount); }

void splat(uint particle, uint brick) {
    vec3 position = spheres[particle].xyz / cell_size;
    Motion motion = motion_of(particle);
    Stencil stencil = stencil_at(position, brick, WHOLE_BLOCK);
    if (shut_faces != 0u) stencil.seen = cells_seen(stencil, position);
    homes[particle] = brick << 8u | stencil.seen;

    // What would go to a hidden cell goes to the others, so that the cells hold all the mass.
    float scale = speed_on_grid(), seen_weight = 1e-9;
    for (int corner = 0; corner < 8; corner++) seen_weight += float(stencil.seen >> uint(corner) & 1u) * weight_of(cell_tap(stencil, corner));
    for (int corner = 0; corner < 8; corner++) {
        Tap cell = cell_tap(stencil, corner);
        float own_mass = UNIT_MASS * weight_of(cell) / seen_weight;
        if (!cell.is_hidden) add(cell, OWN_MASS, int(own_mass + 0.5));
        if (!cell.is_hidden && stencil.seen != WHOLE_BLOCK) add(cell, TAKEN_IN, int(own_mass * (1.0 - seen_weight)));
        for (int axis = 0; axis < 3; axis++) {
            Tap face = face_tap(stencil, axis, corner);
            if (face.is_hidden) continue;
            float mass = ceil(UNIT_MASS * weight_of(face));
            float speed = clamp(scale * (motion.velocity + motion.slopes * face.offset)[axis], -SPEED_LIMIT, SPEED_LIMIT);
            add(face, uint(axis), int(round(UNIT_MOMENTUM * mass * speed)));
            add(face, FACE_MASSES + uint(axis), int(mass));
        }
    }
}

void main() {
    uint brick = workgroup_number(), own = gl_LocalInvocationIndex;
    if (is_spare(0u) || spans[brick].y == 0u) return;
    for (uint word = own; word < SUMS * PITCH; word += WORKGROUP) tile[word] = 0;
    if (own == 0u) shut_faces = 0u;
    barrier();
    for (uint cell = own; cell < TILE; cell += WORKGROUP) {
        if (gates[cell_in_tile(brick, cell)] != 0u) atomicOr(shut_faces, 1u);
    }
    barrier();
    uvec2 span = spans[brick];
    for (uint rank = own; rank < span.y; rank += WORKGROUP) splat(roll[span.x + rank], brick);
    barrier();
    for (uint word = own; word < SUMS * TILE; word += WORKGROUP) {
        int amount = tile[PITCH * (word % SUMS) + word / SUMS];
        if (amount == 0) continue;
        uint index = cell_in_tile(brick, word / SUMS);
        if (exists(index)) atomicAdd(sums[SUMS * index + word % SUMS], amount);
    }
}
