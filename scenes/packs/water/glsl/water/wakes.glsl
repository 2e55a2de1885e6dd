// Wakes and rings from the ripple simulations. They change only the normal and the foam.

#ifndef WATER_WAKES
#define WATER_WAKES

#include "frame/view.glsl"

layout(set = 1, binding = 13) uniform Wakes {
    vec4 squares[3];   // the least x and z, and the width
};
layout(set = 1, binding = 14) uniform texture2D wake_0;
layout(set = 1, binding = 15) uniform texture2D wake_1;
layout(set = 1, binding = 16) uniform texture2D wake_2;

// The slope along x and z, and foam.
vec3 wake_from(texture2D map, vec4 square, vec2 ground, float pixel) {
    vec2 uv = (ground - square.xy) / square.z, room = min(uv, 1.0 - uv);
    float cell = 1.0 / float(textureSize(map, 0).x);
    vec3 east = textureLod(sampler2D(map, linear_clamp), uv + vec2(cell, 0.0), 0.0).xyz;
    vec3 west = textureLod(sampler2D(map, linear_clamp), uv - vec2(cell, 0.0), 0.0).xyz;
    vec3 south = textureLod(sampler2D(map, linear_clamp), uv + vec2(0.0, cell), 0.0).xyz;
    vec3 north = textureLod(sampler2D(map, linear_clamp), uv - vec2(0.0, cell), 0.0).xyz;
    vec2 slope = 0.5 * vec2(east.x - west.x, south.x - north.x) * ramp(4.0, 1.5, pixel / (cell * square.z));
    // A real wave would break before it got steeper.
    slope /= 1.0 + 1.5 * length(slope);
    return vec3(slope, 0.25 * (east.z + west.z + south.z + north.z)) * ramp(0.0, 0.06, min(room.x, room.y));
}

vec3 wake_at(vec2 ground, float pixel) {
    vec3 wake = wake_from(wake_0, squares[0], ground, pixel);
#if WAKES > 1
    wake += wake_from(wake_1, squares[1], ground, pixel);
#endif
#if WAKES > 2
    wake += wake_from(wake_2, squares[2], ground, pixel);
#endif
    return wake;
}

#endif
