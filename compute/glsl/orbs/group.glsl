// Descriptor set 1: a group of orbs. Positions are about the group's own origin.

#ifndef ORBS_GROUP
#define ORBS_GROUP

#include "frame/math.glsl"

layout(set = 1, binding = 0) uniform Group {
    uint orb_count;
    float blend;            // k: how far beyond its radius an orb acts
    float inverse_blend;    // finite even when k is 0
    float typical_radius;
    float enclosing_radius; // of a ball about the origin that holds the surface
    int march_steps;
};

// A centre and a radius each. An orb whose radius is -k or less does nothing.
layout(set = 1, binding = 1) readonly buffer Spheres { vec4 spheres[]; };

#endif
