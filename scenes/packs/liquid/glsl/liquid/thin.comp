// Keeps the particles whose bricks all have room.

#include "liquid/crowding.glsl"
#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) readonly buffer Cutoff { uint cutoff; };
layout(set = 1, binding = 3) writeonly buffer Kept { vec4 kept[]; };

void main() {
    uint particle = item_index(64u);
    if (particle >= pool) return;
    vec4 sphere = spheres[particle];
    for (int corner = 0; corner < 8 && cutoff > 0u && sphere.w > 0.0; corner++) {
        if (grade_of(find_brick(home_of(sphere) + corner_of(corner), 0u)) < cutoff) sphere.w = 0.0;
    }
    kept[particle] = sphere;
}
