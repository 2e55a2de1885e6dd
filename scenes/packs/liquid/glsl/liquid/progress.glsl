// Conjugate gradients, in the form of Chronopoulos and Gear 1989, which sums once a round.

#ifndef LIQUID_PROGRESS
#define LIQUID_PROGRESS

#ifndef PROGRESS_ACCESS
#define PROGRESS_ACCESS readonly
#endif

layout(set = 1, binding = 6) uniform Round { uint round_number; };
layout(set = 1, binding = 7) PROGRESS_ACCESS buffer Progress {
    vec2 stride;      // alpha
    vec2 memory;      // beta
    vec2 error;       // the residuals times their corrections, which is about the error's energy
    vec2 goal;
    uint rounds;      // how many have been taken
    uint is_done;
} progress;

#endif
