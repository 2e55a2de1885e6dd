// Gives each particle the grid's velocity, and moves it. Spray is too thin for the grid to know, so it keeps its own.

#define TEMPO_ACCESS
#define MOVES

#include "liquid/forces.glsl"
#include "liquid/reading.glsl"
#include "liquid/slide.glsl"
#include "liquid/taps.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Homes { uint homes[]; };
// In this order, neighbouring invocations read the same cells however the liquid has mixed.
layout(set = 1, binding = 4) readonly buffer Roll { uint roll[]; };
layout(set = 1, binding = 3) uniform Move {
    float friction;   // how fast a mesh takes a particle's slip, in 1/s
    float calming;    // how fast liquid that is borne up loses its speed
};

// The fullness at which a particle is all spray, and that at which it is all liquid.
const float SPRAY = 0.25, BULK = 0.5;
// Surface tension draws spray up the slope of the fullness, so it gathers into drops. A drop as small as a particle
// would feel about this many times the tension.
const float COHESION = 6.0;
// Past this, particles are also scattered. No smooth shift could part those that have been pressed into one place.
const float CRUSHED = 1.25;
// In cells.
const float LONGEST_SHIFT = 0.5;

void main() {
    if (item_index(64u) >= census.enrolled) return;
    uint particle = roll[item_index(64u)];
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
    if (fullness > CRUSHED) shift += saturate(fullness - CRUSHED) * (lots_of(particle, floatBitsToUint(fullness)).xyz - 0.5);

    float grip = max(1.0 - exp(-friction * tempo.dt), stickiness());
    vec3 moved = slide(position, position + motion.velocity + shift, grip, motion.velocity);
    bool stays = all(lessThan(abs(moved), RANGE)) && !is_drained(position, moved);
    spheres[particle] = stays ? vec4(cell_size * moved, sphere.w) : vec4(0.0);
    set_motion(particle, Motion(motion.velocity / scale, motion.slopes / scale));

    uint speed = floatBitsToUint(length(motion.velocity) / scale);
    if (stays && fullness > BULK && speed > tempo.fastest) atomicMax(tempo.fastest, speed);
}
