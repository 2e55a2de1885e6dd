// Finds which of the cells round a point are on its side of every wall.

#ifndef LIQUID_SIGHT
#define LIQUID_SIGHT

#include "liquid/gates.glsl"
#include "liquid/solids.glsl"
#include "liquid/stencil.glsl"

const uint WHOLE_BLOCK = 255u;

// `open` has, for each axis, a bit for each high cell of the block whose low face is open.
uint joined_to(uint cells, uvec3 open) {
    for (int spread = 0; spread < 3; spread++) {
        for (int axis = 0; axis < 3; axis++) {
            uint stride = 1u << uint(axis);
            cells |= (cells << stride & open[axis]) | (cells & open[axis]) >> stride;
        }
    }
    return cells;
}

// One look decides for all the cells that open faces join.
uint cells_seen(Stencil stencil, vec3 position) {
    uvec3 open = uvec3(0u);
    for (int corner = 1; corner < 8; corner++) {
        uint shut = gates[cell_tap(stencil, corner).index];
        open |= (uvec3(corner_of(corner)) & ~uvec3(shut, shut >> 1u, shut >> 2u)) << uint(corner);
    }
    int own = stencil.own.x + 2 * stencil.own.y + 4 * stencil.own.z;
    uint hidden = 0u;
    for (int other = 0; other < 8; other++) {
        int corner = own ^ other;
        if ((hidden >> uint(corner) & 1u) != 0u) continue;
        uint cells = joined_to(1u << uint(corner), open);
        if (cells == WHOLE_BLOCK) return cells;
        vec3 centre = position - stencil.along + vec3(corner_of(corner)) + OFF_CENTRE;
        if (is_in_tank(centre) && meet_meshes(position, centre, 0, 0.0).when > 1.0) return cells;
        hidden |= cells;
    }
    return 0u;
}

Stencil sighted_stencil(vec3 position) {
    Stencil stencil = stencil_at(position, find_brick(ivec3(floor(position)) >> 2, 0u), 0u);
    if (stencil.brick != 0u) stencil.seen = cells_seen(stencil, position);
    return stencil;
}

#endif
