// The particles at a moment within the last step. Those that it bore or drained are left out.

#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Moment { float share; };
layout(set = 1, binding = 1) readonly buffer Earlier { vec4 earlier[]; };
layout(set = 1, binding = 2) writeonly buffer Shown { vec4 shown[]; };

void main() {
    uint particle = item_index(64u);
    if (particle >= pool) return;
    vec4 from = earlier[particle], to = spheres[particle];
    shown[particle] = from.w > 0.0 && to.w > 0.0 ? mix(from, to, share) : vec4(0.0);
}
