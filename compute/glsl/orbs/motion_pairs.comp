// Cohesion, viscosity and merging. The smaller orb of each pair finds the larger, and acts on both.

#include "graph/items.glsl"
#include "orbs/field.glsl"
#include "orbs/lookup.glsl"
#include "orbs/motion.glsl"

// Each of the eight cells that an orb may touch has a thread of its own.
const uint CELLS_PER_ORB = 8u;
const uint THREADS = 128u;
layout(local_size_x = THREADS) in;

shared float cell_appetites[THREADS];

// Two orbs are at rest when their centres are this share of their summed radii apart.
const float REST_DISTANCE = 0.62;
// The least that a donor gives at its merging rate, in typical volumes, so that it is spent in a finite time.
const float LEAST_DONOR = 0.03;
// Orbs must differ by this share of their radius to merge at the full rate. Equals leave each other whole.
const float CLEAR_LEAD = 0.01;

layout(set = 0, binding = 0) uniform Pairs {
    float cohesion;    // the greatest change of speed that a pair makes in a step
    float viscosity;   // the share of their relative velocity that a pair loses in a step
    float merging;     // the share of its volume that a donor gives in a step
};
layout(set = 0, binding = 1) readonly buffer States { State states[]; };
layout(set = 0, binding = 2) buffer Changes { Change changes[]; };

void push(uint orb, ivec3 amount) {
    for (int axis = 0; axis < 3; axis++) atomicAdd(changes[orb].push[axis], amount[axis]);
}

ivec3 in_units(vec3 speed) { return ivec3(roundEven(speed / SPEED_UNIT)); }

// A pair may share several cells. It is handled in the one that holds the middle of the overlap of its balls.
bool is_handled_in(ivec3 cell, int level, vec4 small, vec4 large, float apart) {
    float reach = small.w + listed_beyond, other_reach = large.w + listed_beyond;
    float middle = 0.5 * (max(-reach, apart - other_reach) + min(reach, apart + other_reach));
    vec3 point = small.xyz + (large.xyz - small.xyz) * (middle / max(apart, 1e-20));
    return ivec3(floor(point * inverse_cell_size)) >> level == cell;
}

// Like the spline of Akinci et al. 2013, it repels up close, attracts beyond, and fades to nothing with no kink.
float attraction(float apart, float touching, float range) {
    float rest = REST_DISTANCE * touching, x = (apart - rest) / (range - rest);
    return 6.75 * x * square(1.0 - saturate(x));
}

float appetite(vec4 small, vec4 large, float apart) {
    float touching = max(small.w, 0.0) + large.w;
    return ramp(touching, 0.75 * touching, apart) * saturate((large.w - small.w) / (CLEAR_LEAD * large.w));
}

// The first sweep applies the forces and sums the neighbours' appetites. The second, with a `portion` for each unit
// of appetite, hands the volume out.
float sweep(uint orb, int corner, vec4 sphere, State own, float portion) {
    float appetites = 0.0;
    ivec3 own_push = ivec3(0);
    for (uint levels = levels_in_use() & ~0u << level_of(sphere); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(int(levels));
        ivec3 cell;
        uvec2 run = touches(footprint(sphere, level), corner, cell) ? run_of(level, cell) : uvec2(0u);
        for (uint entry = run.x; entry < run.y; entry++) {
            vec4 other = entries[entry];
            float squared = length_squared(other.xyz - sphere.xyz), range = sphere.w + other.w + 2.0 * listed_beyond;
            if (squared >= range * range || other.w < sphere.w) continue;
            float apart = sqrt(squared);
            if (level_of(other) != level || !is_handled_in(cell, level, sphere, other, apart)) continue;
            uint partner = numbers[entry];
            State theirs = states[partner];
            if ((other.w == sphere.w && partner <= orb) || theirs.volume == 0.0) continue;

            float wanted = term(appetite(sphere, other, apart));
            appetites += wanted;
            if (portion > 0.0) {
                float gain = portion * wanted / theirs.volume;
                atomicAdd(changes[partner].gain, int(roundEven(gain / GAIN_UNIT)));
                push(partner, in_units(gain * (own.velocity - theirs.velocity)));
            } else {
                vec3 closing = cohesion * attraction(apart, sphere.w + other.w, range) * (other.xyz - sphere.xyz) / max(apart, 1e-20);
                closing += viscosity * square(1.0 - apart / range) * (theirs.velocity - own.velocity);
                // Equal and opposite impulses move each by the other's share of the mass.
                own_push += in_units(closing * (theirs.volume / (own.volume + theirs.volume)));
                push(partner, in_units(-closing * (own.volume / (own.volume + theirs.volume))));
            }
        }
    }
    if (own_push != ivec3(0)) push(orb, own_push);
    return appetites;
}

void main() {
    uint item = item_index(THREADS), orb = min(item / CELLS_PER_ORB, orb_count - 1u), corner = item % CELLS_PER_ORB;
    vec4 sphere = spheres[orb];
    State own = states[orb];
    bool is_live = item / CELLS_PER_ORB < orb_count && own.volume > 0.0 && sphere.w > 0.0;
    cell_appetites[gl_LocalInvocationIndex] = is_live ? sweep(orb, int(corner), sphere, own, 0.0) : 0.0;
    barrier();

    float appetites = 0.0;
    for (uint cell = 0u; cell < CELLS_PER_ORB; cell++) appetites += cell_appetites[gl_LocalInvocationIndex - corner + cell];
    float offered = own.volume + LEAST_DONOR * typical_radius * typical_radius * typical_radius;
    float loss = min(merging * min(appetites / ONE, 1.0) * offered, own.volume);
    if (loss == 0.0) return;
    if (corner == 0u) changes[orb].loss = loss;
    if (cell_appetites[gl_LocalInvocationIndex] > 0.0) sweep(orb, int(corner), sphere, own, loss / appetites);
}
