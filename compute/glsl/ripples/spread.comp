// One step of the wave equation. It also takes up the pushes, and clears them.

#extension GL_EXT_samplerless_texture_functions : require

#include "ripples/square.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Per second.
const float DAMPING = 0.9;
const float FOAM_DECAY = 0.8;
// The rim soaks ripples up over this many cells, or they would come back off it.
const float RIM = 14.0;
// In cells: a crowd of pushes in one place must not overflow half floats.
const float MOST_HEIGHT = 40.0;

layout(binding = 2) uniform Step {
    ivec3 shift;       // of the square since the last step, as (x, z)
    float stiffness;   // the square of the cells that a ring crosses in a step
};
layout(binding = 3) uniform texture2D before;
layout(binding = 4, rgba16f) writeonly uniform image2D after;

vec3 earlier(ivec2 cell, int x, int z) {
    ivec2 source = cell + shift.xy + ivec2(x, z), inside = clamp(source, ivec2(0), ivec2(cells - 1));
    return source == inside ? texelFetch(before, inside, 0).xyz : vec3(0.0);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (max(cell.x, cell.y) >= cells) return;
    vec3 here = earlier(cell, 0, 0);
    vec3 sides = earlier(cell, -1, 0) + earlier(cell, 1, 0) + earlier(cell, 0, -1) + earlier(cell, 0, 1);
    vec3 corners = earlier(cell, -1, -1) + earlier(cell, 1, -1) + earlier(cell, -1, 1) + earlier(cell, 1, 1);
    // The corners keep rings round.
    vec3 curvature = (4.0 * sides + corners - 20.0 * here) / 6.0;

    int index = cell.y * cells + cell.x;
    vec2 push = PUSH_UNIT * vec2(pushes[index].height, pushes[index].foam);
    pushes[index].height = 0;
    pushes[index].foam = 0;

    ivec2 room = min(cell, cells - 1 - cell);
    float loss = DAMPING * dt + 0.15 * square(ramp(RIM, 0.0, float(min(room.x, room.y))));
    float change = (here.y + stiffness * curvature.x + 0.01 * curvature.y) * (1.0 - loss);
    float height = clamp((here.x + change + push.x) * (1.0 - 0.3 * loss), -MOST_HEIGHT, MOST_HEIGHT);
    float foam = saturate((here.z + 0.02 * curvature.z) * (1.0 - FOAM_DECAY * dt) + push.y);
    imageStore(after, cell, vec4(height, change, foam, 0.0));
}
