// The ways to find the surface. Each kernel defines:
//
//     float first_crossing(Ray ray, Query query, inout Effort effort)   the distance to the surface, or MISS
//     Spot spot_at(vec3 point)   at the crossing that was found last, if there has been one
//     bool is_inside(vec3 point)
//
// A `Walk` is a search for a crossing that can be paused.

#ifndef ORBS_KERNEL
#define ORBS_KERNEL

#if defined(SKIN)
#include "orbs/kernel_skin.glsl"
#elif defined(HYBRID) && defined(FEW)
#include "orbs/kernel_few.glsl"
#elif defined(HYBRID)
#include "orbs/kernel_hybrid.glsl"
#elif defined(MARCH)
#include "orbs/kernel_march.glsl"
#else
#include "orbs/kernel_trace.glsl"
#endif

#if !defined(SKIN) && !defined(ORBS_GRID)
// A kernel that reads every orb gets there in one step.
struct Walk {
    Ray ray;
    Query query;
};

Walk begin_walk(Ray ray, Query query) { return Walk(ray, query); }
float advance(inout Walk walk, int steps, inout Effort effort) { return first_crossing(walk.ray, walk.query, effort); }
#endif

#endif
