// Gravity, and the attractors that take its place near them.
//
// An attractor draws liquid towards a line of points, or into a model, as a planet would. Pressure does the rest: the
// liquid settles on a contour of the distance, and sloshes about it.

#ifndef LIQUID_FORCES
#define LIQUID_FORCES

#include "liquid/step.glsl"

// The same in `bending/mod.rs`.
const uint MAX_ATTRACTORS = 4u, POINTS = 32u;
const int MOULD_SIDE = 48;

layout(binding = 14) uniform Forces {
    vec3 gravity;                             // cells a second squared
    uint attractor_count;
#ifdef BENDING
    vec4 points[MAX_ATTRACTORS * POINTS];     // each one's line as the step starts, and the length along it
    vec4 drifts[MAX_ATTRACTORS * POINTS];     // how fast those points move, in cells a second
    vec4 currents[MAX_ATTRACTORS * POINTS];   // the velocity that liquid should have there
    vec4 grips[MAX_ATTRACTORS];               // its pull, its reach, its drag in 1/s, and the share of weight that it bears
    vec4 churns[MAX_ATTRACTORS];              // its gusts' strength, one over their size, and their phase
    // Two for each attractor, which it morphs between: a model's middle and width, its turn, and its number and share.
    vec4 mould_places[2u * MAX_ATTRACTORS];
    vec4 mould_turns[2u * MAX_ATTRACTORS];
    vec4 mould_shares[2u * MAX_ATTRACTORS];
#endif
};

#ifdef BENDING
#include "liquid/poses.glsl"

// For each model, a cube of nodes with the way out of it and the signed distance, as a share of the cube's width.
layout(binding = 18) readonly buffer Moulds { vec4 moulds[]; };

// Past its reach, an attractor's hold fades over this share of that.
const float FADE = 0.35;
// In cells. Nearer to the line than this, the pull eases off.
const float CORE = 1.5;

// What an attractor is to one point.
struct Touch {
    vec4 away;      // the way away from its form, and the distance
    vec3 current;
    vec3 carried;   // the point, in coordinates that travel with the line
    float hold;     // from 0 to 1
};

Touch touch_of_line(uint attractor, vec3 position) {
    vec3 nearest = vec3(1e9), from = points[POINTS * attractor].xyz + tempo.begun * drifts[POINTS * attractor].xyz;
    uint end = 1u;
    float share = 0.0;
    for (uint point = POINTS * attractor + 1u; point < POINTS * (attractor + 1u); point++) {
        vec3 to = points[point].xyz + tempo.begun * drifts[point].xyz;
        float along = saturate(dot(position - from, to - from) / max(length_squared(to - from), 1e-9));
        vec3 offset = position - mix(from, to, along);
        if (length_squared(offset) < length_squared(nearest)) {
            nearest = offset;
            end = point;
            share = along;
        }
        from = to;
    }
    vec3 carried = nearest + mix(points[end - 1u].w, points[end].w, share) * vec3(0.6, 0.64, 0.48);
    return Touch(vec4(nearest / max(length(nearest), CORE), length(nearest)), mix(currents[end - 1u].xyz, currents[end].xyz, share), carried, 0.0);
}

vec4 from_mould(uint mould, vec3 position) {
    float last = float(MOULD_SIDE - 1), width = mould_places[mould].w;
    vec3 place = (unturned(mould_turns[mould], position - mould_places[mould].xyz) / width + 0.5) * last;
    vec3 within = clamp(place, 0.0, last - 1e-3), along = fract(within);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 node = ivec3(within) + corner_of(corner);
        vec3 weights = 1.0 - abs(vec3(corner_of(corner)) - along);
        sum += weights.x * weights.y * weights.z * moulds[node.x + MOULD_SIDE * (node.y + MOULD_SIDE * (node.z + MOULD_SIDE * int(mould_shares[mould].x)))];
    }
    return vec4(turned(mould_turns[mould], sum.xyz), width * (sum.w + distance(place, within) / last));
}

Touch touch_of(uint attractor, vec3 position) {
    Touch touch = touch_of_line(attractor, position);
    vec4 line = touch.away;
    for (uint mould = 2u * attractor; mould < 2u * attractor + 2u; mould++) {
        if (mould_shares[mould].y > 0.0) touch.away += mould_shares[mould].y * (from_mould(mould, position) - line);
    }
    touch.hold = 1.0 - smoothstep(grips[attractor].y, (1.0 + FADE) * grips[attractor].y + 1.0, touch.away.w);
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

// Pressure would hold a bursting body together by suction, so that counts as spray.
float wholeness(vec3 position) {
    float whole = 1.0;
#ifdef BENDING
    for (uint attractor = 0u; attractor < attractor_count; attractor++) {
        if (grips[attractor].x < 0.0) whole *= 1.0 - 0.9 * touch_of(attractor, position).hold;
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
        vec4 grip = grips[attractor], churn = churns[attractor];
        vec3 push = churn.x * gust(touch.carried * churn.y, churn.z) - grip.x * touch.away.xyz;
        velocity = mix(velocity, dt * touch.current, 1.0 - exp(-touch.hold * grip.z * dt)) + touch.hold * dt * dt * push;
        weight *= 1.0 - touch.hold * grip.w;
    }
#endif
    return velocity + weight * dt * dt * gravity;
}

#endif
