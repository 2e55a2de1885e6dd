// Whitewater (Ihmsen et al. 2012): specks of air and water that the liquid carries and does not feel. Each flies as spray,
// rides the surface as foam or rises as a bubble, by how full its place is. Each particle of the liquid has one to give.

#include "liquid/particles.glsl"
#include "liquid/reading.glsl"
#include "liquid/sight.glsl"
#include "liquid/slide.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Homes { uint homes[]; };
layout(set = 1, binding = 3) uniform Whitewater {
    vec3 gravity;     // cells a second squared
    float amount;
    float lifetime;   // of foam, in seconds
    uint lot;         // differs for each substep
    float bearing;    // how many substeps' births it gives
    float replaced;   // a new speck may take the place of one that has no more than this left
};
// A place, and how much is left. Then a velocity, and how fast it fades.
layout(set = 1, binding = 4) buffer Specks { vec4 specks[]; };
layout(set = 1, binding = 5) buffer Drifts { vec4 drifts[]; };

// In metres a second, from none to the most: the difference across a cell that traps air, and the speed of a crest that breaks.
const vec2 TRAPPING = vec2(0.5, 2.2), BREAKING = vec2(2.0, 6.0);
// In metres: the widest cell that those hold for.
const float FINE_CELL = 0.026;
// In seconds. What a crest gave before that has flown off.
const float SHEDDING = 0.05;
// How many specks a particle would give in a second, at the most of each.
const float TRAPPED_RATE = 40.0, CREST_RATE = 2.0;
// Bubbles of a few millimetres all rise at about this many metres a second.
const float RISING = 0.25;
// The fullness under which a speck is spray, and that over which it is a bubble.
const float SPRAY = 0.15, BUBBLE = 0.85;
// How fast spray and bubbles fade, over how fast foam does.
const float SPRAY_FADING = 2.0, BUBBLE_FADING = 0.3;
// A strain is what is left of a greater one. Births that stand for a whole second take it to have been this much more.
const float EARLIER_STRAIN = 1.5;
// That holds for churning, which takes this many particles to show. The strain of fewer is that of the whole flow.
const vec2 CHURNING = vec2(2e4, 3e5);
// In lifetimes. `Whitewater::LONGEST_LIFE` is the same.
const float LONGEST_LIFE = 2.0;

void carry(uint speck) {
    vec3 position = specks[speck].xyz / cell_size, shift, velocity = speed_on_grid() * drifts[speck].xyz + square(tempo.dt) * gravity;
    Stencil stencil = sighted_stencil(position);
    vec4 around = fullness_at(stencil);
    Motion liquid;
    float fading = SPRAY_FADING;
    if (read_faces(stencil, liquid, shift) && around.w > SPRAY) {
        float sunk = smoothstep(0.5, BUBBLE, around.w);
        velocity = liquid.velocity - sunk * RISING * speed_on_grid() * normalize_or(gravity, vec3(0.0));
        // Foam that has been left a little over the surface settles back on it.
        shift += 0.5 * max(0.5 - around.w, 0.0) * normalize_or(around.xyz, vec3(0.0));
        fading = mix(1.0, BUBBLE_FADING, sunk);
    } else {
        shift = vec3(0.0);
    }
    velocity = clamp(velocity, -SPEED_LIMIT, SPEED_LIMIT);
    vec3 moved = slide(position, position + velocity + clamp(shift, -0.5, 0.5), 0.0, velocity);
    float left = specks[speck].w - max(fading * drifts[speck].w, 1.0 / (LONGEST_LIFE * lifetime)) * tempo.dt;
    specks[speck] = left > 0.0 && all(lessThan(abs(moved), RANGE)) ? vec4(cell_size * moved, left) : vec4(0.0);
    drifts[speck].xyz = velocity / speed_on_grid();
}

// Air is trapped where liquid near the surface runs into or past other liquid. `motion` is in metres and seconds.
float chance_of_birth(Motion motion, vec4 around, float seconds) {
    mat3 strain = (1.0 + EARLIER_STRAIN * seconds * ramp(CHURNING.x, CHURNING.y, float(pool))) * (motion.slopes + transpose(motion.slopes));
    float difference = 0.5 * sqrt(length_squared(strain[0]) + length_squared(strain[1]) + length_squared(strain[2]));
    // Even a smooth flow differs much across a wide cell, so those go by Froude's scaling.
    float scale = min(sqrt(FINE_CELL / cell_size), 1.0);
    float trapped = ramp(TRAPPING.x, TRAPPING.y, scale * difference) * ramp(0.97, 0.8, around.w) * ramp(0.25, 0.5, around.w);
    float crest = ramp(BREAKING.x, BREAKING.y, -scale * dot(motion.velocity, normalize_or(around.xyz, vec3(0.0)))) * ramp(0.5, 0.3, around.w);
    return amount * (TRAPPED_RATE * trapped * seconds + CREST_RATE * crest * min(seconds, SHEDDING));
}

void main() {
    uint particle = item_index(64u);
    if (particle >= pool) return;
    if (specks[particle].w > 0.0) carry(particle);
    vec4 lots = lots_of(particle, lot);
    float seconds = bearing * tempo.dt;
    if (!is_alive(particle) || specks[particle].w > replaced || lots.x >= amount * (TRAPPED_RATE + CREST_RATE) * seconds) return;
    Stencil stencil = stencil_at(spheres[particle].xyz / cell_size, homes[particle] >> 8u, homes[particle] & 255u);
    Motion motion;
    vec3 shift;
    if (!read_faces(stencil, motion, shift)) return;
    motion = Motion(motions[3u * particle].xyz, motion.slopes / speed_on_grid());
    if (lots.x >= chance_of_birth(motion, fullness_at(stencil), seconds)) return;
    specks[particle] = vec4(spheres[particle].xyz, 1.0);
    drifts[particle] = vec4(motion.velocity, 1.0 / (lifetime * (0.2 + 1.6 * lots.y * lots.z + 0.4 * lots.w)));
}
