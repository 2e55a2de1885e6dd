// The cells and faces that a particle trades with: the block of 2x2x2 cells whose centres are round it, and for each
// axis the eight faces round it. It has no part in those that a wall hides.

#ifndef LIQUID_STENCIL
#define LIQUID_STENCIL

#include "liquid/cells.glsl"

struct Stencil {
    uint brick;     // the one that holds the particle, or 0
    uint seen;      // a bit for each cell of the block
    ivec3 first;    // the block's first cell, about the brick's
    ivec3 own;      // the corner of the block that holds the particle
    vec3 along;     // from the first cell's centre to the particle
};

struct Tap {
    ivec3 place;    // about the brick's first cell
    uint index;
    bool is_hidden;
    bool is_seen;   // it exists, and is not hidden
    vec3 weights;   // the trilinear weight is their product
    vec3 offset;    // from the particle
};

Stencil stencil_at(vec3 position, uint brick, uint seen) {
    ivec3 holder = ivec3(floor(position)), first = ivec3(floor(position - 0.5));
    return Stencil(brick, seen, first - (holder & ~3), holder - first, position - 0.5 - vec3(first));
}

Tap tap(Stencil stencil, ivec3 first, vec3 along, int corner, uint needs) {
    ivec3 place = first + corner_of(corner);
    uint index = cell_at(stencil.brick, place);
    bool is_hidden = (stencil.seen & needs) == 0u;
    vec3 offset = vec3(corner_of(corner)) - along;
    return Tap(place, index, is_hidden, !is_hidden && exists(index), 1.0 - abs(offset), offset);
}

Tap cell_tap(Stencil stencil, int corner) { return tap(stencil, stencil.first, stencil.along, corner, 1u << uint(corner)); }

// A face in the block's middle is seen with either of its cells.
Tap face_tap(Stencil stencil, int axis, int corner) {
    ivec3 shift = stencil.own * unit(axis);
    bool is_middle = (corner >> axis & 1) != stencil.own[axis];
    uint needs = 1u << uint(corner) | (is_middle ? 1u << uint(corner ^ 1 << axis) : 0u);
    return tap(stencil, stencil.first + shift, stencil.along + 0.5 * vec3(unit(axis)) - vec3(shift), corner, needs);
}

float weight_of(Tap tap) { return tap.weights.x * tap.weights.y * tap.weights.z; }

vec3 slope_of_weight(Tap tap, int corner) { return (2.0 * vec3(corner_of(corner)) - 1.0) * tap.weights.yzx * tap.weights.zxy; }

#endif
