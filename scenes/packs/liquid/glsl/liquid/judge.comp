// Adds up the bricks' parts, sets the round's stride, and calls off the later rounds once the error is small. The bricks
// come in any order, so the parts are added as whole numbers.

#ifdef FIRST
#define PROGRESS_ACCESS writeonly
#else
#define PROGRESS_ACCESS
#endif

#include "liquid/progress.glsl"
#include "liquid/table.glsl"

const uint WORKGROUP = 256u;
layout(local_size_x = WORKGROUP) in;

layout(set = 1, binding = 5) readonly buffer Parts { vec4 parts[]; };
layout(set = 1, binding = 8) writeonly buffer Solving { uvec3 solving; };
layout(set = 1, binding = 9) writeonly buffer SolvingCoarse { uvec3 solving_coarse; };

// Of the velocity, and of the shift, as shares of their whole changes. The round that finds them met still counts.
const vec2 TOLERANCE = vec2(1e-2, 1e-1);
// Each part is two digits in this base. Half a million of those fit a word.
const float BASE = 4096.0;
const float TINY = 1e-20;

shared uint largest[4];
shared int digits[8];

// Parts are read in batches, so that an invocation waits for memory once in each.
const uint BATCH = 8u;
vec4 part_at(uint first, uint turn, uint count) {
    uint brick = first + WORKGROUP * turn;
    return float(brick < count) * parts[min(brick, count - 1u)];
}

vec4 sum_of_parts(uint count) {
    uint own = gl_LocalInvocationIndex;
    if (own < 8u) digits[own] = 0;
    if (own < 4u) largest[own] = floatBitsToUint(TINY);
    barrier();
    vec4 most = vec4(0.0);
    for (uint first = own; first < count; first += BATCH * WORKGROUP) {
        for (uint turn = 0u; turn < BATCH; turn++) most = max(most, abs(part_at(first, turn, count)));
    }
    for (int part = 0; part < 4 && own < count; part++) atomicMax(largest[part], floatBitsToUint(most[part]));
    barrier();
    vec4 digit = uintBitsToFloat(uvec4(largest[0], largest[1], largest[2], largest[3])) / BASE;
    ivec4 high = ivec4(0), low = ivec4(0);
    for (uint first = own; first < count; first += BATCH * WORKGROUP) {
        for (uint turn = 0u; turn < BATCH; turn++) {
            vec4 scaled = part_at(first, turn, count) / digit;
            high += ivec4(scaled);
            low += ivec4(BASE * (scaled - trunc(scaled)));
        }
    }
    for (int part = 0; part < 4 && own < count; part++) {
        atomicAdd(digits[part], high[part]);
        atomicAdd(digits[4 + part], low[part]);
    }
    barrier();
    return digit * (vec4(digits[0], digits[1], digits[2], digits[3]) + vec4(digits[4], digits[5], digits[6], digits[7]) / BASE);
}

vec2 quotient(vec2 over, vec2 under) { return mix(vec2(0.0), over / max(under, TINY), greaterThan(under, vec2(TINY))); }

void main() {
#ifdef FIRST
    vec4 sums = sum_of_parts(census.bricks[0]);
    if (gl_LocalInvocationIndex > 0u) return;
    vec2 error = sums.xy, memory = vec2(0.0), curvature = sums.zw, goal = max(TOLERANCE * TOLERANCE * error, TINY);
#else
    bool was_done = progress.is_done != 0u;
    vec4 sums = sum_of_parts(was_done ? 0u : census.bricks[0]);
    if (gl_LocalInvocationIndex > 0u || was_done) return;
    vec2 error = sums.xy, memory = quotient(error, progress.error), goal = progress.goal;
    vec2 curvature = sums.zw - memory * quotient(error, progress.stride);
#endif
    bool is_done = all(lessThanEqual(error, goal));
    progress.stride = quotient(error, curvature);
    progress.memory = memory;
    progress.error = error;
    progress.goal = goal;
    progress.rounds = round_number + 1u;
    progress.is_done = uint(is_done);
    solving = workgroups(is_done ? 0u : census.bricks[0]);
    solving_coarse = workgroups(is_done ? 0u : census.bricks[1]);
}
