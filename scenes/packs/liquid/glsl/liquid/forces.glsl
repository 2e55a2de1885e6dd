// Gravity, and the attractors that take its place near them.
//
// An attractor draws liquid towards a line of points, or into a model, as a planet would. Pressure does the rest: the
// liquid settles on a contour of the distance, and sloshes about it.

#ifndef LIQUID_FORCES
#define LIQUID_FORCES

#include "liquid/step.glsl"

layout(binding = 14) uniform Forces {
    vec3 gravity;   // cells a second squared
    uint attractor_count;
};

#ifdef BENDING
#include "liquid/poses.glsl"

// `POINTS` and `SIDE` in `bending`.
const uint POINTS = 32u;
const int MOULD_SIDE = 48;

// A model in its place.
struct Cast {
    vec4 place;   // its middle and its width
    vec4 turn;
    vec4 share;   // its number, and how much of the attractor's form it is
};

// `Grasp::packed` writes it.
struct Grasp {
    vec4 points[POINTS];     // its line as the step starts, and the length along it
    vec4 drifts[POINTS];     // how fast those points move, in cells a second
    vec4 currents[POINTS];   // the velocity that liquid should have there
    vec4 grip;               // its pull, its reach, its drag in 1/s, and the share of weight that it bears
    vec4 churn;              // its gusts' strength, one over their size, and their phase
    Cast casts[2];           // that it morphs between
};
layout(binding = 21) readonly buffer Grasps { Grasp grasps[]; };

// For each model, a cube of nodes with the way out of it and the signed distance, as a share of the cube's width.
layout(binding = 18) readonly buffer Moulds { vec4 moulds[]; };

// Past its reach, an attractor's hold fades over this share of that.
const float FADE = 0.35;
// In cells. Nearer to the line than this, the pull eases off.
const float CORE = 1.5;
// In cells. A burst starts from a hollow of this radius.
const float HEART = 3.0;

// What an attractor is to one point.
struct Touch {
    vec4 away;      // the way away from its form, and the distance
    vec3 current;
    vec3 carried;   // the point, in coordinates that travel with the line
    float hold;     // from 0 to 1
};

Touch touch_of_line(uint attractor, vec3 position) {
    vec3 nearest = vec3(1e9), from = grasps[attractor].points[0].xyz + tempo.begun * grasps[attractor].drifts[0].xyz;
    uint end = 1u;
    float share = 0.0;
    for (uint point = 1u; point < POINTS; point++) {
        vec3 to = grasps[attractor].points[point].xyz + tempo.begun * grasps[attractor].drifts[point].xyz;
        float along = saturate(dot(position - from, to - from) / max(length_squared(to - from), 1e-9));
        vec3 offset = position - mix(from, to, along);
        if (length_squared(offset) < length_squared(nearest)) {
            nearest = offset;
            end = point;
            share = along;
        }
        from = to;
    }
    vec3 carried = nearest + mix(grasps[attractor].points[end - 1u].w, grasps[attractor].points[end].w, share) * vec3(0.6, 0.64, 0.48);
    vec3 current = mix(grasps[attractor].currents[end - 1u].xyz, grasps[attractor].currents[end].xyz, share);
    return Touch(vec4(nearest / max(length(nearest), CORE), length(nearest)), current, carried, 0.0);
}

vec4 from_mould(Cast model, vec3 position) {
    float last = float(MOULD_SIDE - 1), width = model.place.w;
    vec3 place = (unturned(model.turn, position - model.place.xyz) / width + 0.5) * last;
    vec3 within = clamp(place, 0.0, last - 1e-3), along = fract(within);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 node = ivec3(within) + corner_of(corner);
        vec3 weights = 1.0 - abs(vec3(corner_of(corner)) - along);
        sum += weights.x * weights.y * weights.z * moulds[node.x + MOULD_SIDE * (node.y + MOULD_SIDE * (node.z + MOULD_SIDE * int(model.share.x)))];
    }
    return vec4(turned(model.turn, sum.xyz), width * (sum.w + distance(place, within) / last));
}

Touch touch_of(uint attractor, vec3 position) {
    Touch touch = touch_of_line(attractor, position);
    vec4 line = touch.away;
    for (int end = 0; end < 2; end++) {
        Cast model = grasps[attractor].casts[end];
        if (model.share.y > 0.0) touch.away += model.share.y * (from_mould(model, position) - line);
    }
    touch.hold = 1.0 - smoothstep(grasps[attractor].grip.y, (1.0 + FADE) * grasps[attractor].grip.y + 1.0, touch.away.w);
    return touch;
}

// Gusts of about unit strength and three sizes, the largest about a unit across. They change about once in a turn of
// `phase`, and repeat after a hundred.
vec3 gust(vec3 point, float phase) {
    const mat3 TWIST = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    vec3 sum = vec3(0.0), angles = PI * point;
    for (int octave = 0; octave < 3; octave++) {
        vec3 times = phase * (vec3(0.53, 0.71, 0.89) + 0.37 * float(octave));
        sum += sin(angles.yzx + times + 1.7 * sin(0.73 * angles.zxy - times.zxy));
        angles = 2.13 * TWIST * angles + 1.0;
    }
    return 0.5 * sum;
}
#endif

// Suction would hold a bursting body together, so its heart counts as air. That swells, and the rest thins to a shell.
float wholeness(vec3 position) {
    float whole = 1.0;
#ifdef BENDING
    for (uint attractor = 0u; attractor < attractor_count; attractor++) {
        if (grasps[attractor].grip.x < 0.0) whole *= touch_of(attractor, position).away.w < HEART ? 0.1 : 1.0;
    }
#endif
    return whole;
}

// A velocity on the grid, after a substep of the forces. Each axis depends on no other.
vec3 forced(vec3 position, vec3 velocity) {
    float weight = 1.0, dt = tempo.dt;
#ifdef BENDING
    for (uint attractor = 0u; attractor < attractor_count; attractor++) {
        Touch touch = touch_of(attractor, position);
        if (touch.hold == 0.0) continue;
        vec4 grip = grasps[attractor].grip, churn = grasps[attractor].churn;
        vec3 push = churn.x * gust(touch.carried * churn.y, churn.z) - grip.x * touch.away.xyz;
        velocity = mix(velocity, dt * touch.current, 1.0 - exp(-touch.hold * grip.z * dt)) + touch.hold * dt * dt * push;
        weight *= 1.0 - touch.hold * grip.w;
    }
#endif
    return velocity + weight * dt * dt * gravity;
}

#endif
