// The ways to find the surface. Each kernel defines:
//
//     float first_crossing(Ray ray, Query query, inout Effort effort)   the distance to the surface, or MISS
//     Spot spot_at(vec3 point)   at the crossing that was found last, if there has been one
//     bool is_inside(vec3 point)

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

#endif
