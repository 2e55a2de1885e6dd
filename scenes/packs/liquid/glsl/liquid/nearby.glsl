// The 27 cells round one, as in a mirror wherever a wall is in the way. So a surface meets a wall at a right angle.

#ifndef LIQUID_NEARBY
#define LIQUID_NEARBY

#include "liquid/gates.glsl"

struct Nearby {
    Cell cell;
    ivec3 least;
    ivec3 most;
};

Nearby nearby_to(Cell cell) {
    Nearby nearby = Nearby(cell, ivec3(-1), ivec3(1));
    for (int axis = 0; axis < 3; axis++) {
        if (is_shut_towards(cell, axis, -1)) nearby.least[axis] = 0;
        if (is_shut_towards(cell, axis, 1)) nearby.most[axis] = 0;
    }
    return nearby;
}

uint near(Nearby nearby, ivec3 offset) { return beside(nearby.cell, clamp(offset, nearby.least, nearby.most)); }

#endif
