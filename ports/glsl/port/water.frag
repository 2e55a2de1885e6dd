// Water in an engine: PBR, TOON or WATERCOLOR.

#include "port/target.glsl"
#if defined(TOON)
#include "water/style_toon.glsl"
#elif defined(WATERCOLOR)
#include "water/style_watercolor.glsl"
#else
#include "water/style_pbr.glsl"
#endif

#if defined(TOON) || defined(WATERCOLOR)
const bool IS_FLAT = true;
#else
const bool IS_FLAT = false;
#endif

layout(location = 0) in vec3 surface_position;
layout(location = 1) in vec2 surface_rest;
layout(location = 0) out vec4 out_color;

void main() {
    mat2 footprint = mat2(dFdx(surface_rest), dFdy(surface_rest));
    vec2 pixel = gl_FragCoord.xy - view.corner;
    vec3 color = shade_water(Site(surface_position, surface_rest, footprint, pixel, !gl_FrontFacing, IS_FLAT, NO_COURSE));
    out_color = vec4(IS_FLAT ? authored(color) : color, 1.0);
}
