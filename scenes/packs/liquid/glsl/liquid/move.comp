// Gives each particle the grid's velocity, and moves it. Spray is too thin for the grid to know, so it keeps its own.

#define TEMPO_ACCESS
#define MOVES

#include "liquid/forces.glsl"
#include "liquid/particles.glsl"
#include "liquid/slide.glsl"
#include "liquid/stencil.glsl"
#include "liquid/sums.glsl"
#include "liquid/taps.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Homes { uint homes[]; };
layout(set = 1, binding = 1) readonly buffer Projected { vec4 projected[]; };
layout(set = 1, binding = 2) readonly buffer Shifts { vec4 shifts[]; };
layout(set = 1, binding = 3) uniform Move {
    float friction;   // how fast a mesh takes a particle's slip, in 1/s
    float calming;    // how fast liquid that is borne up loses its speed
};

// The fullness at which a particle is all spray, and that at which it is all liquid.
const float SPRAY = 0.25, BULK = 0.5;
// Surface tension draws spray up the slope of the fullness, so it gathers into drops. A drop as small as a particle
// would feel about this many times the tension.
const float COHESION = 6.0;
// In cells.
const float LONGEST_SHIFT = 0.5;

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

void main() {
    uint particle = item_index(64u);
    if (!is_alive(particle)) return;
    vec4 sphere = spheres[particle];
    vec3 position = sphere.xyz / cell_size, shift;
    Stencil stencil = stencil_at(position, homes[particle] >> 8u, homes[particle] & 255u);
    vec4 around = fullness_at(stencil);
    float scale = speed_on_grid(), fullness = around.w;
    Motion motion;
    float freedom = read_faces(stencil, motion, shift) ? (1.0 - smoothstep(SPRAY, BULK, fullness)) * (1.0 - stickiness()) : 1.0;
    vec3 before = scale * motions[3u * particle].xyz;
    if (freedom > 0.0) {
        motion.velocity = mix(motion.velocity, forced(position, before) + COHESION * tension * square(tempo.dt) * around.xyz, freedom);
        motion.slopes *= 1.0 - freedom;
    }
    float falling = distance(motion.velocity, before) / max(length(gravity) * square(tempo.dt), 1e-12);
    motion.velocity *= 1.0 - saturate(1.0 - falling) * saturate(calming * tempo.dt);
    if (is_in_pipe(position, motion.velocity)) motion.slopes = mat3(0.0);
    motion.velocity = clamp(motion.velocity, -SPEED_LIMIT, SPEED_LIMIT);
    shift *= (1.0 - freedom) * LONGEST_SHIFT / max(length(shift), LONGEST_SHIFT);

    float grip = max(1.0 - exp(-friction * tempo.dt), stickiness());
    vec3 moved = slide(position, position + motion.velocity + shift, grip, motion.velocity);
    bool stays = all(lessThan(abs(moved), RANGE)) && !is_drained(position, moved);
    spheres[particle] = stays ? vec4(cell_size * moved, sphere.w) : vec4(0.0);
    set_motion(particle, Motion(motion.velocity / scale, motion.slopes / scale));

    uint speed = floatBitsToUint(length(motion.velocity) / scale);
    if (stays && fullness > BULK && speed > tempo.fastest) atomicMax(tempo.fastest, speed);
}
