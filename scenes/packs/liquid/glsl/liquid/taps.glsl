// Emitters and drains, in cells and seconds.

#ifndef LIQUID_TAPS
#define LIQUID_TAPS

#include "liquid/step.glsl"

// `MAX_TAPS` in `taps.rs`.
const uint MAX_TAPS = 16u;

layout(binding = 17) uniform Taps {
    vec4 mouths[MAX_TAPS];   // the middle and the radius of each running emitter
    vec4 jets[MAX_TAPS];     // its velocity, and how far it keeps liquid at that
    vec4 drain_middles[MAX_TAPS];
    vec4 drain_reaches[MAX_TAPS];
    uint emitter_count;
    uint drain_count;
};

// Just outside a mouth, liquid moves as in a pipe. So a thread of honey has something to hang from.
bool is_in_pipe(vec3 position, inout vec3 velocity) {
    for (uint emitter = 0u; emitter < emitter_count && tempo.is_full == 0u; emitter++) {
        vec3 offset = position - mouths[emitter].xyz, direction = normalize(jets[emitter].xyz);
        float along = dot(offset, direction);
        if (along < -0.5 || along > jets[emitter].w || distance(offset, along * direction) > mouths[emitter].w + 0.25) continue;
        velocity = jets[emitter].xyz * tempo.dt;
        return true;
    }
    return false;
}

// Whether a move touches a drain, however thin that is.
bool is_drained(vec3 from, vec3 to) {
    vec3 way = 0.5 * (to - from), span = abs(way);
    for (uint drain = 0u; drain < drain_count; drain++) {
        vec3 offset = from + way - drain_middles[drain].xyz, reach = drain_reaches[drain].xyz;
        if (all(lessThanEqual(abs(offset), reach + span))
            && all(lessThanEqual(abs(cross(way, offset)), reach.yzx * span.zxy + reach.zxy * span.yzx))) return true;
    }
    return false;
}

#endif
