// The fragment stage of a water style. Include this, and define `style` as `water/sample.glsl` declares it.

#ifndef WATER_CORE
#define WATER_CORE

#include "frame/object.glsl"
#include "water/mask.glsl"
#include "water/sample.glsl"

layout(location = 0) in vec3 surface_position;
layout(location = 1) in vec2 surface_rest;
#ifdef RIVER
layout(location = 2) in vec2 course_map;
layout(location = 3) in vec4 course_along;
layout(location = 4) in vec4 course_across;
layout(location = 5) in float course_thickness;
#endif
layout(location = 0) out vec4 out_color;

Site site_of_fragment() {
#ifdef RIVER
    Course course = Course(vec4(surface_rest, course_map), course_along, course_across, course_thickness);
#else
    Course course = NO_COURSE;
#endif
    mat2 footprint = mat2(dFdx(surface_rest), dFdy(surface_rest));
    return Site(surface_position, surface_rest, footprint, gl_FragCoord.xy, !gl_FrontFacing, object.lit_share == 0.0, course);
}

void main() {
    Site site = site_of_fragment();
#ifdef GEOMETRY
    out_color = vec4(describe(site).normal, 1.0);
#elif defined(RIVER)
    // It is blended, so that it can fade out over the water that it joins.
    out_color = vec4(shade_water(site), 1.0) * saturate(site.course.across.w);
#else
    out_color = vec4(shade_water(site), object.lit_share);
#endif
#ifdef MASKED
    if (is_masked(surface_position)) discard;
#endif
}

#endif
