// What every pass of a substep knows. On the grid, lengths are in cells and times in substeps.

#ifndef LIQUID_STEP
#define LIQUID_STEP

#include "frame/math.glsl"
#include "graph/items.glsl"

#ifndef TEMPO_ACCESS
#define TEMPO_ACCESS readonly
#endif

// In cells a substep. Nothing moves faster, so no sum overflows.
const float SPEED_LIMIT = 32.0;
// In cells from the origin, along each axis. Bricks have keys up to here, and liquid that goes farther is lost.
const vec3 RANGE = vec3(4080.0, 2032.0, 4080.0);

layout(binding = 0) uniform Liquid {
    uint pool;         // how many particles there is room for
    float cell_size;   // metres
    float viscosity;   // kinematic, in cells squared a second
    float tension;     // over the density, in cells cubed a second squared
};

layout(binding = 1) TEMPO_ACCESS buffer Tempo {
    float begun;    // seconds from the step's start to this substep's
    float dt;       // its length in seconds, or 0 if the step is done
    uint fastest;   // the bits of the liquid's greatest speed after the last one, in metres a second
    uint is_full;   // whether the last births found no vacancy
} tempo;

ivec3 unit(int axis) { return ivec3(equal(ivec3(axis), ivec3(0, 1, 2))); }
ivec3 corner_of(int corner) { return ivec3(corner, corner >> 1, corner >> 2) & 1; }

// From metres a second to cells a substep.
float speed_on_grid() { return tempo.dt / cell_size; }

// How far viscosity holds liquid to a mesh within one substep, from 0 to 1.
float stickiness() { return 1.0 - 1.0 / (1.0 + 8.0 * viscosity * tempo.dt); }

uvec3 workgroups(uint count) {
    uint rows = max((count + 32767u) >> 15u, 1u);
    return uvec3((count + rows - 1u) / rows, rows, 1u);
}

#endif
