// The dispersive waves and the foam that bodies have left.

#ifndef WATER_WASH
#define WATER_WASH

#include "frame/view.glsl"
#include "water/wave_uniforms.glsl"

// The height, its slope along x and z, and foam. The second layer has how fast a hull last threw water aside, and that
// times how long ago it was. A river has no wash, and uses this binding for its own.
layout(set = 1, binding = 21) uniform texture2DArray wash_map;

vec4 wash_over(vec2 ground, float spacing, float layer) {
    vec2 uv = (ground - waves.wash_corner) / waves.wash_width, room = min(uv, 1.0 - uv);
    float level = log2(max(spacing / waves.wash_width * float(textureSize(wash_map, 0).x), 1.0));
    return ramp(0.0, 0.08, min(room.x, room.y)) * textureLod(sampler2DArray(wash_map, linear_clamp), vec3(uv, layer), level);
}

// That speed and that age, spread a little way out from the hull.
vec2 splash_over(vec2 ground) {
    vec2 splash = wash_over(ground, 6.0 * waves.wash_width / float(textureSize(wash_map, 0).x), 1.0).xy;
    return vec2(splash.x, splash.y / max(splash.x, 1e-4));
}

#endif
