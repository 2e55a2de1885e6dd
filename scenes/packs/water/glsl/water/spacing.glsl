// How far apart the surface's vertices are. It depends on position alone, so neighbouring patches agree.

#ifndef WATER_SPACING
#define WATER_SPACING

#include "frame/view.glsl"
#include "water/waves.glsl"

// Enough to keep a steep wave within a few millimetres of its curve.
const float VERTICES_PER_WAVE = 28.0;

// A smaller picture is divided as if it had this many rows, so that its depth is still true.
const float LEAST_ROWS = 360.0;

layout(set = 1, binding = 1) uniform Spacing {
    float edge_pixels;     // the shortest edge at a grazing view
    float mesh_spacing;    // metres: the least that the mesh allows...
    float mesh_growth;     // ...or this share of the distance, if that is more
#ifdef RINGS
    float ring_cell;       // metres, a power of two
    vec4 ring_extent;      // of the water: its least x and z, and its most
    vec2 ring_focus;       // where the rings are finest, about a point of the coarsest level's lattice...
    vec2 ring_origin;      // ...and that point
#endif
};

float fixed_spacing(vec3 calm) { return max(mesh_spacing, mesh_growth * distance(calm.xz, view.eye.xz)); }

// Seen from above, triangles are not foreshortened, and can be smaller for the same count.
float finest_spacing(vec3 calm) {
    float pixel = pixel_size_at(distance(calm, view.eye)) * min(view.size.y / LEAST_ROWS, 1.0);
    return edge_pixels * pixel * (1.0 - 0.75 * abs(towards_eye(calm).y));
}

// Close to the lens it shrinks on, so that the drawn waterline meets the computed one.
float wanted_spacing(vec3 calm) {
    float finest = finest_spacing(calm);
    return clamp(waves.shortest / VERTICES_PER_WAVE, finest, 4.0 * finest);
}

#endif
