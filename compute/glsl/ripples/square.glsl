// A square of ripples. Heights are in cells, so that the difference of two neighbours is a slope.

#ifndef RIPPLES_SQUARE
#define RIPPLES_SQUARE

#include "frame/math.glsl"

// Pushes are summed as whole numbers of this, so that their order does not matter.
const float PUSH_UNIT = 1.0 / 16384.0;

layout(binding = 0) uniform Square {
    int cells;
    float cell_size;
    float dt;
};

struct Push {
    int height;
    int foam;
};

layout(binding = 1) buffer Pushes { Push pushes[]; };

#endif
