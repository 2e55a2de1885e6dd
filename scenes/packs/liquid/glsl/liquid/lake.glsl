// Where liquid joins open water. Lengths are in metres about the grid's origin.

#ifndef LIQUID_LAKE
#define LIQUID_LAKE

// The same in `lake.rs`: along each side of the square, the places where its level is known, and the bins.
const int SOUNDINGS = 24, BINS = 32;
// A bin has the sum of its particles' velocities and their count, then the sum of their places within it. Sums are in
// this many parts of a metre a second, and of a bin.
const float PARTS = 64.0;

layout(set = 1, binding = 0) uniform Lake {
    vec2 corner;
    float width;
    float spacing;
};

#endif
