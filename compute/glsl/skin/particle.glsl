// Where a particle lies in the grid. It needs the nodes from 3 before it to 4 after, and so the two bricks along each
// axis that start at its home. `census.rs` counts the same bricks.

#ifndef SKIN_PARTICLE
#define SKIN_PARTICLE

#include "skin/pages.glsl"

// In voxels. Farther from the origin, f32 could not place a particle within one.
const float FARTHEST_PARTICLE = 4194304.0;
// Sums of whole numbers do not depend on the order of the particles.
const float UNIT_MASS = 65536.0;
// As a multiple of the typical mass. A heavier particle would outgrow its bricks.
const float HEAVIEST = 8.0;

struct Particle {
    vec3 position;
    float mass;   // 0 if it is to be left out
    ivec3 home;
};

Particle particle_at(uint index) {
    if (index >= orb_count) return Particle(vec3(0.0), 0.0, ivec3(0));
    vec4 sphere = spheres[index];
    vec3 position = sphere.xyz * inverse_voxel;
    float size = max(sphere.w / typical_radius, 0.0);
    bool is_placed = all(lessThan(abs(position), vec3(FARTHEST_PARTICLE)));
    return Particle(position, is_placed ? typical_mass * min(size * size * size, HEAVIEST) : 0.0, (ivec3(floor(position)) - 3) >> 3);
}

#endif
