// Emitters and drains, in cells and seconds.

#ifndef LIQUID_TAPS
#define LIQUID_TAPS

#include "liquid/step.glsl"

struct Fitting {
    vec4 place;   // the middle, and an emitter's radius
    vec4 way;     // an emitter's velocity and how far it keeps liquid at that, or how far a drain reaches
};

layout(binding = 17) uniform TapCounts {
    uint emitter_count;
    uint drain_count;
};
// The running emitters, then the drains. They are no uniforms, since lavapipe 26 crashes on indexing those here.
layout(binding = 20) readonly buffer Fittings { Fitting fittings[]; };

// Just outside a mouth, liquid moves as in a pipe. So a thread of honey has something to hang from.
bool is_in_pipe(vec3 position, inout vec3 velocity) {
    for (uint emitter = 0u; emitter < emitter_count && tempo.is_full == 0u; emitter++) {
        vec3 offset = position - fittings[emitter].place.xyz, direction = normalize(fittings[emitter].way.xyz);
        float along = dot(offset, direction);
        if (along < -0.5 || along > fittings[emitter].way.w || distance(offset, along * direction) > fittings[emitter].place.w + 0.25) continue;
        velocity = fittings[emitter].way.xyz * tempo.dt;
        return true;
    }
    return false;
}

// Whether a move touches a drain, however thin that is.
bool is_drained(vec3 from, vec3 to) {
    vec3 way = 0.5 * (to - from), span = abs(way);
    for (uint drain = emitter_count; drain < emitter_count + drain_count; drain++) {
        vec3 offset = from + way - fittings[drain].place.xyz, reach = fittings[drain].way.xyz;
        if (all(lessThanEqual(abs(offset), reach + span))
            && all(lessThanEqual(abs(cross(way, offset)), reach.yzx * span.zxy + reach.zxy * span.yzx))) return true;
    }
    return false;
}

#endif
