// Fills the pool for time zero.

#define MOVES

#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Seeding {
    uint seed_count;
    float radius;
};

// `Seed` and `Stock` in `fill.rs`.
struct Seed {
    vec3 position;
    uint fill;
};
struct Stock {
    vec3 velocity;
    uint color;
};
layout(set = 1, binding = 1) readonly buffer Seeds { Seed seeds[]; };
layout(set = 1, binding = 2) readonly buffer Stocks { Stock stocks[]; };
layout(set = 1, binding = 3) writeonly buffer Details { uvec2 details[]; };

void main() {
    uint particle = item_index(64u);
    if (particle >= seed_count) return;
    Seed seed = seeds[particle];
    spheres[particle] = vec4(seed.position, radius);
    set_motion(particle, Motion(stocks[seed.fill].velocity, mat3(0.0)));
    details[particle] = uvec2(stocks[seed.fill].color, 0u);
}
