// Shades each pixel of drawn water once, from the records of `water/thin.frag`.

#define NO_DERIVATIVES

#include "frame/deferred.glsl"
#include "water/record.glsl"
#if defined(TOON)
#include "water/style_toon.glsl"
#elif defined(WATERCOLOR)
#include "water/style_watercolor.glsl"
#else
#include "water/style_pbr.glsl"
#endif

#ifdef RIVER
#include "water/ribbon.glsl"

layout(set = 1, binding = 23) readonly buffer Thicknesses { float thicknesses[]; };

// How the river's own coordinates change to the next pixel across, and down, on its calm surface.
mat2 footprint_on(Course course, vec2 pixel, float depth) {
    vec3 up = cross(course.across.xyz, course.along.xyz), direction = view_ray(pixel / view.size).direction;
    float closing = dot(direction, up), least = 0.01 * length(up) + 1e-12;
    vec3 slide = direction / (abs(closing) < least ? least : closing);
    mat2x3 steps = mat2x3(view.right / view.size.x, view.down / view.size.y) * 2.0 * (view.orthographic ? 1.0 : depth);
    return transpose(mat2x3(course.along.xyz, course.across.xyz)) * (steps - outerProduct(slide, up * steps));
}
#endif

vec4 shade_record(vec2 pixel, vec4 record) {
    float depth = abs(record.x);
    Site site = Site(position_at(pixel / view.size, depth), vec2(0.0), mat2(0.0), pixel, record.x < 0.0, object.lit_share == 0.0, NO_COURSE);
#ifdef RIVER
    uvec3 at = uint(record.y) + uvec3(0u, 1u, 2u);
    vec3 weights = vec3(1.0 - record.z - record.w, record.zw);
    site.course = course_among(at, weights, dot(weights, vec3(thicknesses[at.x], thicknesses[at.y], thicknesses[at.z])));
    site.rest = site.course.place.xy;
    site.footprint = footprint_on(site.course, pixel, depth);
    return vec4(shade_water(site), site.course.across.w);
#else
    site.rest = site.position.xz - pair_in(record.y);
    site.footprint = pixel_size_at(depth) * mat2(pair_in(record.z), pair_in(record.w));
    return vec4(shade_water(site), 1.0);
#endif
}
