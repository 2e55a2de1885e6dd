// Fills the pool with another solver's particles.

#define MOVES

#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Adoption { uint given_count; };
layout(set = 1, binding = 1) readonly buffer Given { vec4 given[]; };
layout(set = 1, binding = 2) readonly buffer Velocities { float velocities[]; };

void main() {
    uint particle = item_index(64u);
    if (particle >= pool) return;
    vec4 sphere = vec4(0.0);
    vec3 velocity = vec3(0.0);
    if (particle < given_count) {
        sphere = given[particle];
        velocity = vec3(velocities[3u * particle], velocities[3u * particle + 1u], velocities[3u * particle + 2u]);
    }
    bool is_sound = all(lessThan(abs(sphere.xyz), cell_size * RANGE)) && all(lessThan(abs(velocity), vec3(1e9)));
    spheres[particle] = is_sound ? sphere : vec4(0.0);
    set_motion(particle, Motion(is_sound ? velocity : vec3(0.0), mat3(0.0)));
}
