// The pixels where one ray is too few, and the spare paths that they share.

#ifndef RAYS_EDGES
#define RAYS_EDGES

#include "rays/leg.glsl"

#ifdef LISTING
#define EDGES_ACCESS
#define PLACES_ACCESS writeonly
#else
#define EDGES_ACCESS readonly
#define PLACES_ACCESS readonly
#endif

layout(set = 2, binding = 7) EDGES_ACCESS buffer Edges {
    uint count;   // with those that found no room
    uint slots[];
} edges;
// Each pixel's place among them, or NO_SLOT.
layout(set = 2, binding = 8) PLACES_ACCESS buffer EdgePlaces { uint edge_places[]; };

// Four, two or none. All edges get as many, so that it does not matter in which order they were listed.
uint spares_per_edge() { return min((leg.trunk_count - leg.path_count) / max(edges.count, 1u), 4u) & ~1u; }

#endif
