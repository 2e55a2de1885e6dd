// Moves each orb on by one step: its neighbours' changes, outside forces, birth, and its radius.

#include "frame/hash.glsl"
#include "frame/math.glsl"
#include "graph/items.glsl"
#include "orbs/motion.glsl"

const uint THREADS = 64u;
layout(local_size_x = THREADS) in;

const int MAX_SOURCES = 4;
const int TRAIL_POINTS = 48;
// The shown radius follows the true one by at most this many radii a second, so nothing pops in or out.
const float RESIZING_SPEED = 4.0;
const float CALMING_RATE = 1.1;      // per second
const float DRYING_RATE = 12.0;      // of the volume, per second, once an orb's life is over
const float GROUND_FRICTION = 3.0;   // per second

layout(set = 0, binding = 0) uniform Step {
    vec3 gravity;
    float dt;
    float drag;
    float ground;
    float bounce;
    float blend;
    float typical_radius;
    uint orb_count;
    uint seed;
    int emitter_count;
    int attractor_count;
    uvec4 emitter_slots[MAX_SOURCES];    // the first of its pool, their number, and the births from and up to which
    vec4 emitter_places[MAX_SOURCES];    // and the orbs' radius
    vec4 emitter_throws[MAX_SOURCES];    // the velocity, and its scatter
    vec4 emitter_lives[MAX_SOURCES];     // the orbs' lifetime, and the seconds from one birth to the next
    vec4 ropes[MAX_SOURCES];             // its thickness, and the trail's points that pass in a second
    vec4 trails[MAX_SOURCES * TRAIL_POINTS];   // where each has been, from now back, and its strength then
};
layout(set = 0, binding = 1) buffer States { State states[]; };
layout(set = 0, binding = 2) buffer Changes { Change changes[]; };
layout(set = 0, binding = 3) buffer Spheres { vec4 spheres[]; };
layout(set = 0, binding = 4) buffer Details { uvec2 details[]; };

vec3 point_in_ball(uint bits) {
    float height = 2.0 * to_unit(hash(bits)) - 1.0, angle = TAU * to_unit(hash(bits + 1u));
    return pow(to_unit(hash(bits + 2u)) + 1e-6, 1.0 / 3.0) * vec3(sqrt(1.0 - height * height) * vec2(cos(angle), sin(angle)), height);
}

void apply_changes(inout State state, uint orb) {
    Change change = changes[orb];
    changes[orb] = Change(int[3](0, 0, 0), 0, 0.0);
    float gain = GAIN_UNIT * float(change.gain), before = state.volume;
    if (before == 0.0) return;
    state.volume = max(before + (gain * before - change.loss), 0.0);
    state.velocity += SPEED_UNIT * vec3(change.push[0], change.push[1], change.push[2]) * before / max(state.volume, 0.5 * before);
    state.agitation = saturate(state.agitation * (1.0 - CALMING_RATE * dt) + 2.0 * gain);
}

// Each orb has its own place in one attractor's rope, and a damped spring draws it there.
vec3 bending(uint orb, vec3 position, vec3 velocity) {
    if (attractor_count == 0) return vec3(0.0);
    int rope = int(orb) % attractor_count;
    float share = to_unit(orb * 0x9e3779b9u), place = share * float(TRAIL_POINTS - 1);
    vec4 ahead = trails[rope * TRAIL_POINTS + int(place)], behind = trails[rope * TRAIL_POINTS + int(place) + 1];
    vec4 goal = mix(ahead, behind, fract(place));
    vec3 offset = ropes[rope].x * (1.0 - 0.7 * share) * point_in_ball(hash(orb ^ seed));
    vec3 goal_velocity = (ahead.xyz - behind.xyz) * ropes[rope].y;
    return goal.w * goal.w * (goal.xyz + offset - position) + 1.4 * goal.w * (goal_velocity - velocity);
}

// Birth n takes slot n of its emitter's pool, round and round, if the orb there has gone.
void live_and_die(uint orb, inout vec4 sphere, inout State state) {
    for (int emitter = 0; emitter < emitter_count; emitter++) {
        uvec4 pool = emitter_slots[emitter];
        if (orb - pool.x >= pool.y) continue;
        if (state.age > emitter_lives[emitter].x) {
            state.volume = state.volume * (1.0 - DRYING_RATE * dt) - 0.002 * pow(emitter_places[emitter].w, 3.0);
            state.volume = max(state.volume, 0.0);
        }
        uint wait = (orb - pool.x + pool.y - pool.z % pool.y) % pool.y, birth = pool.z + wait;
        if (birth >= pool.w || sphere.w > -blend) continue;

        uint bits = hash(uvec3(birth, emitter, seed));
        float radius = emitter_places[emitter].w * (0.8 + 0.4 * to_unit(bits));
        vec3 velocity = emitter_throws[emitter].xyz + emitter_throws[emitter].w * point_in_ball(bits);
        // Those born in one step are spread over the way that they would have come.
        sphere.xyz = emitter_places[emitter].xyz - float(wait) * emitter_lives[emitter].y * velocity;
        state = State(velocity, radius * radius * radius, 0.0, 0.0, vec2(0.0));
    }
}

void main() {
    uint orb = item_index(THREADS);
    if (orb >= orb_count) return;
    vec4 sphere = spheres[orb];
    State state = states[orb];
    apply_changes(state, orb);
    live_and_die(orb, sphere, state);

    state.velocity = (state.velocity + dt * (gravity + bending(orb, sphere.xyz, state.velocity))) / (1.0 + drag * dt);
    sphere.xyz += dt * state.velocity;
    state.age += dt;
    // A drop flattens on the ground, so it sinks in a little.
    float lowest = ground + 0.6 * max(sphere.w, 0.0);
    if (sphere.y < lowest) {
        sphere.y = lowest;
        state.velocity.y = max(state.velocity.y, -bounce * state.velocity.y);
        state.velocity.xz /= 1.0 + GROUND_FRICTION * dt;
    }

    // An orb of radius 0 still raises a surface, so a spent one shrinks on to minus the blend.
    float radius = state.volume > 0.0 ? pow(state.volume, 1.0 / 3.0) : -blend;
    float most = RESIZING_SPEED * dt * max(sphere.w, typical_radius) * (radius > sphere.w ? 4.0 : 1.0);
    sphere.w = clamp(radius, sphere.w - most, sphere.w + most);

    spheres[orb] = sphere;
    states[orb] = state;
    details[orb].x = (details[orb].x & 0xffffffu) | uint(255.0 * state.agitation) << 24u;
}
