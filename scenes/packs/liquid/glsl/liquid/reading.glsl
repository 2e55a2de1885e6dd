// Reads the solved grid at a particle.

#ifndef LIQUID_READING
#define LIQUID_READING

#include "liquid/particles.glsl"
#include "liquid/stencil.glsl"
#include "liquid/sums.glsl"

layout(set = 1, binding = 1) readonly buffer Projected { vec4 projected[]; };
layout(set = 1, binding = 2) readonly buffer Shifts { vec4 shifts[]; };

// The slope of the fullness that other particles give, and the whole fullness.
vec4 fullness_at(Stencil stencil) {
    vec4 whole = vec4(0.0), others = vec4(0.0), weights = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        Tap cell = cell_tap(stencil, corner);
        if (!cell.is_seen) continue;
        vec4 weight = vec4(slope_of_weight(cell, corner), weight_of(cell));
        whole += projected[cell.index].w * weight;
        others += (projected[cell.index].w - weight.w / PARTICLES_IN_CELL) * weight;
        weights += weight;
    }
    float total = max(weights.w, 1e-9);
    return vec4(others.xyz - others.w / total * weights.xyz, whole.w / total);
}

// Hidden faces count as the mean of the others. It returns false if an axis has none to go by.
bool read_faces(Stencil stencil, out Motion motion, out vec3 shift) {
    mat3 slopes;
    float least_weight = 1.0;
    for (int axis = 0; axis < 3; axis++) {
        vec3 sum = vec3(0.0), slope = vec3(0.0), slope_of_weights = vec3(0.0);
        for (int corner = 0; corner < 8; corner++) {
            Tap face = face_tap(stencil, axis, corner);
            if (!face.is_seen) continue;
            float speed = projected[face.index][axis];
            sum += weight_of(face) * vec3(speed, shifts[face.index][axis], 1.0);
            slope += speed * slope_of_weight(face, corner);
            slope_of_weights += slope_of_weight(face, corner);
        }
        least_weight = min(least_weight, sum.z);
        motion.velocity[axis] = sum.x / max(sum.z, 1e-9);
        shift[axis] = sum.y / max(sum.z, 1e-9);
        slopes[axis] = slope - motion.velocity[axis] * slope_of_weights;
    }
    motion.slopes = transpose(slopes);
    return least_weight > 1e-4;
}

#endif
