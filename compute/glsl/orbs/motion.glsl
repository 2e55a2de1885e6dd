// Descriptor set 0 of a step of motion: the state of each orb.

#ifndef ORBS_MOTION
#define ORBS_MOTION

// Changes are summed as whole numbers of these, so that their order does not matter.
const float SPEED_UNIT = 1.0 / 4194304.0;   // metres a second
const float GAIN_UNIT = 1.0 / 16777216.0;   // of the orb's own volume

struct State {
    vec3 velocity;
    float volume;      // the cube of its true radius; 0 once it is spent
    float age;
    float agitation;   // from 0 to 1
    vec2 padding;
};

// What other orbs do to one in a step.
struct Change {
    int push[3];       // momentum over its volume
    int gain;
    float loss;        // of volume; only the orb itself writes this
};

#endif
