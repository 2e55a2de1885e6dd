// Water's mesh where there is no tessellation to be had: rings of square cells, each ring twice as wide as the one
// inside it (after Losasso and Hoppe 2004). `water/rings.rs` in meniscus-numbers places them.
//
// A vertex's number is its place in its level's lattice, so only indices are stored. A level's middle is an odd number
// of its cells from the origin. The finer level then lies half a cell off that middle along each axis, so one ring,
// mirrored, serves for all.

#ifndef WATER_RINGS
#define WATER_RINGS

#include "water/spacing.glsl"

// Cells from a level's middle to its edge.
const int RING_REACH = 127, RING_SIDE = 2 * RING_REACH + 1;
// In a level's cells from the focus: where its odd vertices start to slide on to the even ones, and where they arrive.
const vec2 RING_MERGING = vec2(96.0, 124.0);

// Where a vertex lies when all is calm.
vec3 ring_vertex(int vertex, float cell) {
    vec2 focus = ring_focus / cell, middle = 2.0 * floor(0.5 * focus) + 1.0, side = 2.0 * step(middle, focus) - 1.0;
    vec2 place = vec2(vertex % RING_SIDE - RING_REACH, vertex / RING_SIDE - RING_REACH);
    // Swapping the axes keeps a mirrored ring facing up.
    place = middle + side * (side.x == side.y ? place : place.yx);
    place -= mod(place, 2.0) * ramp(RING_MERGING.x, RING_MERGING.y, max(abs(place.x - focus.x), abs(place.y - focus.y)));
    vec2 rest = clamp(cell * place + ring_origin, ring_extent.xy, ring_extent.zw);
    return vec3(rest.x, waves.level, rest.y);
}

// Whether any triangle at a vertex may be in the picture. The others need no waves.
bool may_be_seen(vec3 calm, float cell) {
    float margin = 6.0 * cell + 8.0 * waves.swing;
    vec2 half_size = vec2(length(view.right), length(view.down));
    vec2 aside = abs(vec2(dot(calm - view.eye, view.right), dot(calm - view.eye, view.down))) / half_size;
    return view.orthographic || all(lessThan(aside - margin, (depth_of(calm) + margin) * half_size));
}

// The vertex on the waves.
vec3 raised_ring_vertex(vec3 calm, float cell) {
    return may_be_seen(calm, cell) ? calm + wave_at(calm.xz, max(finest_spacing(calm), fixed_spacing(calm))).offset : calm;
}

#endif
