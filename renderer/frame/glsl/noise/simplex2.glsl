// Simplex noise in two dimensions, which repeats every 256 cells of its skewed lattice.

#ifndef NOISE_SIMPLEX2
#define NOISE_SIMPLEX2

#include "frame/hash.glsl"

const float SKEW = 0.366025404;
const float UNSKEW = 0.211324865;

vec3 simplex_corner(ivec2 lattice, vec2 from_corner) {
    uint bits = hash(uint((lattice.x & 255) | (lattice.y & 255) << 8));
    vec2 gradient = vec2(bits & 1023u, (bits >> 10u) & 1023u) / 511.5 - 1.0;
    float falloff = max(0.5 - dot(from_corner, from_corner), 0.0), along = dot(gradient, from_corner);
    return falloff * falloff * falloff * vec3(falloff * along, falloff * gradient - 8.0 * along * from_corner);
}

// The value, from -1 to 1, and its gradient. `lattice_offset` moves the noise, and is already skewed.
vec3 simplex(vec2 point, vec2 lattice_offset) {
    vec2 skewed = point + SKEW * (point.x + point.y) + lattice_offset;
    ivec2 cell = ivec2(floor(skewed));
    vec2 within = fract(skewed);
    ivec2 middle = within.x > within.y ? ivec2(1, 0) : ivec2(0, 1);
    within -= UNSKEW * (within.x + within.y);
    return 70.0 * (simplex_corner(cell, within) + simplex_corner(cell + middle, within - vec2(middle) + UNSKEW)
        + simplex_corner(cell + 1, within - 1.0 + 2.0 * UNSKEW));
}

#endif
