// The free surface, which lies where cells are half full.

#ifndef LIQUID_SURFACE
#define LIQUID_SURFACE

#include "liquid/gates.glsl"

// The velocities of a cell's faces, and its fullness.
layout(binding = 15) readonly buffer Flow { vec4 flow[]; };
#ifdef TENSION
layout(binding = 16) readonly buffer Curvatures { float curvatures[]; };
#endif

// A surface nearer to a centre than this share of a cell would only make the equations stiff.
const float NEAREST_SURFACE = 0.02;

bool is_liquid(float fullness) { return fullness > 0.5; }

// How far a cell's centre is from a flat surface that gives it this fullness, on either side.
float gap_to_surface(float fullness) { return 1.0 - sqrt(max(1.0 - 2.0 * abs(fullness - 0.5), 0.0)); }

// The surface between a liquid cell and one of air (Gibou et al. 2002).
struct Crossing {
    float share;      // of the way to the air's centre
    float pressure;   // just under it
};

Crossing crossing_between(uint liquid, uint air) {
    float depth = gap_to_surface(flow[liquid].w), height = gap_to_surface(flow[air].w);
    float share = max(depth / max(depth + height, 1e-6), NEAREST_SURFACE);
#ifdef TENSION
    return Crossing(share, tension * square(tempo.dt) * mix(curvatures[liquid], curvatures[air], share));
#else
    return Crossing(share, 0.0);
#endif
}

#endif
