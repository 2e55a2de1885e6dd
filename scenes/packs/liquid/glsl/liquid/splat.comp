// Adds each particle's mass and momentum to the cells and faces on its own side of every wall.

#include "liquid/particles.glsl"
#include "liquid/sight.glsl"
#include "liquid/sums.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) buffer Sums { int sums[]; };
// 256 times each particle's brick, and the cells that it sees.
layout(set = 1, binding = 1) writeonly buffer Homes { uint homes[]; };

void main() {
    uint particle = item_index(64u);
    if (!is_alive(particle)) return;
    Stencil stencil = sighted_stencil(spheres[particle].xyz / cell_size);
    homes[particle] = stencil.brick << 8u | stencil.seen;
    if (stencil.seen == 0u) return;

    Motion motion = motion_of(particle);
    // What would go to a hidden cell goes to the others, so that the cells hold all the mass.
    float scale = speed_on_grid(), seen_weight = 1e-9;
    for (int corner = 0; corner < 8; corner++) seen_weight += float(stencil.seen >> uint(corner) & 1u) * weight_of(cell_tap(stencil, corner));
    for (int corner = 0; corner < 8; corner++) {
        Tap cell = cell_tap(stencil, corner);
        float own_mass = UNIT_MASS * weight_of(cell) / seen_weight;
        if (cell.is_seen) atomicAdd(sums[SUMS * cell.index + OWN_MASS], int(own_mass + 0.5));
        if (cell.is_seen && stencil.seen != WHOLE_BLOCK) atomicAdd(sums[SUMS * cell.index + TAKEN_IN], int(own_mass * (1.0 - seen_weight)));
        for (int axis = 0; axis < 3; axis++) {
            Tap face = face_tap(stencil, axis, corner);
            if (!face.is_seen) continue;
            float mass = ceil(UNIT_MASS * weight_of(face));
            float speed = clamp(scale * (motion.velocity + motion.slopes * face.offset)[axis], -SPEED_LIMIT, SPEED_LIMIT);
            atomicAdd(sums[SUMS * face.index + uint(axis)], int(round(UNIT_MOMENTUM * mass * speed)));
            atomicAdd(sums[SUMS * face.index + FACE_MASSES + uint(axis)], int(mass));
        }
    }
}
