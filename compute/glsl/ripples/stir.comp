// Each ball that crosses the surface moves water aside: outwards as it sinks, and from ahead to behind as it travels.

#include "graph/items.glsl"
#include "ripples/square.glsl"

const uint THREADS = 64u;
layout(local_size_x = THREADS) in;

// In cells. A narrower push would be all grid, and a wider one too long a loop.
const float LEAST_RADIUS = 1.6;
const float MOST_RADIUS = 7.0;
// In metres a second.
const float MOST_SPEED = 5.0;
const float FOAMING_SPEED = 0.7;

layout(binding = 2) uniform Stirrers {
    vec3 origin;   // from the square's corner, on the surface
    uint count;
    float frothiness;
};
layout(binding = 3) readonly buffer Spheres { vec4 spheres[]; };
layout(binding = 4) readonly buffer States { vec4 states[]; };

void main() {
    uint index = item_index(THREADS);
    if (index >= count) return;
    vec4 ball = spheres[index] + vec4(origin, 0.0);
    vec3 velocity = states[2u * index].xyz;
    // A fast drop can pass the surface between two steps.
    float reach = ball.w + 0.5 * dt * abs(velocity.y), speed = length(velocity);
    if (ball.w <= 0.0 || abs(ball.y) >= reach) return;

    float radius = clamp(ball.w / cell_size, LEAST_RADIUS, MOST_RADIUS);
    float strength = (1.0 - square(ball.y / reach)) * min(ball.w / (radius * cell_size), 1.0);
    vec3 travel = velocity * min(1.0, MOST_SPEED / max(speed, 1e-6)) * dt / cell_size;
    float foam = 8.0 * frothiness * dt * ramp(FOAMING_SPEED, MOST_SPEED, speed);

    vec2 center = ball.xz / cell_size - 0.5;
    ivec2 least = max(ivec2(ceil(center - 2.0 * radius)), 0), most = min(ivec2(floor(center + 2.0 * radius)), cells - 1);
    for (int z = least.y; z <= most.y; z++) {
        for (int x = least.x; x <= most.x; x++) {
            vec2 offset = (vec2(x, z) - center) / radius;
            float spread = 2.0 * length_squared(offset), weight = strength * exp(-spread);
            // Both terms sum to nothing over the plane, so no water is made or lost.
            float rise = weight * (travel.y * (1.0 - spread) + 0.6 * dot(travel.xz, offset));
            atomicAdd(pushes[z * cells + x].height, int(round(rise / PUSH_UNIT)));
            atomicAdd(pushes[z * cells + x].foam, int(round(weight * foam / PUSH_UNIT)));
        }
    }
}
