// The pool of particles, in metres and seconds about the grid's origin.

#ifndef LIQUID_PARTICLES
#define LIQUID_PARTICLES

#include "liquid/step.glsl"

// A pass that changes them defines this.
#ifdef MOVES
#define PARTICLE_ACCESS
#else
#define PARTICLE_ACCESS readonly
#endif

// A centre and a radius, as a skin reads them. The radius is 0 where the pool has a vacancy.
layout(binding = 8) PARTICLE_ACCESS buffer Spheres { vec4 spheres[]; };
// Three for each particle: its velocity, then how that changes across a cell along each axis (Jiang et al. 2015).
// The first holds the velocity so that a mesh can carry it, and the last parts of all three hold the third slope.
layout(binding = 9) PARTICLE_ACCESS buffer Motions { vec4 motions[]; };

struct Motion {
    vec3 velocity;
    mat3 slopes;   // a column for each axis
};

Motion motion_of(uint particle) {
    vec4 a = motions[3u * particle], b = motions[3u * particle + 1u], c = motions[3u * particle + 2u];
    return Motion(a.xyz, mat3(b.xyz, c.xyz, vec3(a.w, b.w, c.w)));
}

#ifdef MOVES
void set_motion(uint particle, Motion motion) {
    motions[3u * particle] = vec4(motion.velocity, motion.slopes[2].x);
    motions[3u * particle + 1u] = vec4(motion.slopes[0], motion.slopes[2].y);
    motions[3u * particle + 2u] = vec4(motion.slopes[1], motion.slopes[2].z);
}
#endif

// Four numbers from 0 to 1.
vec4 lots_of(uint particle, uint seed) {
    uvec4 bits = (particle * 0x9e3779b9u + seed) * 4u + uvec4(0u, 1u, 2u, 3u);
    for (int stir = 0; stir < 3; stir++) bits = (bits ^ bits >> 15u) * 0x2c1b3c6du;
    return vec4(bits >> 8u) / 16777216.0;
}

bool is_alive(uint particle) { return particle < pool && spheres[particle].w > 0.0; }

#endif
