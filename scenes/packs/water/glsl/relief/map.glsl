// A sea's heights on its grid.

#ifndef RELIEF_MAP
#define RELIEF_MAP

#include "relief/grid.glsl"

// The offset of the water over each point, and a lip's curl. The second layer has the rest of that `Crest`.
layout(set = 1, binding = 24) uniform texture2DArray relief_map;

vec4 relief_at(vec2 place, float layer) { return textureLod(sampler2DArray(relief_map, linear_repeat), vec3(uv_on_grid(place), layer), 0.0); }

// The normal with a y of 1.
vec3 tilt_at(Gridded at) {
    vec2 nudge = vec2(0.5, 0.0), rise = vec2(relief_at(at.place + nudge, 0.0).y, relief_at(at.place + nudge.yx, 0.0).y);
    vec2 slope = (rise - vec2(relief_at(at.place - nudge, 0.0).y, relief_at(at.place - nudge.yx, 0.0).y)) / max(at.cell, 0.1 * at.cell.y);
    return vec3(-slope.x * vec2(-at.outward.y, at.outward.x) - slope.y * at.outward, 1.0).xzy;
}

#endif
