// Simplex noise in three dimensions.

#ifndef NOISE_SIMPLEX3
#define NOISE_SIMPLEX3

#include "frame/hash.glsl"

vec3 simplex_corner_slope(ivec3 lattice, vec3 from_corner) {
    uint bits = hash(uint(lattice.x + 1619 * lattice.y + 31337 * lattice.z));
    vec3 gradient = vec3((uvec3(bits) >> uvec3(0u, 10u, 20u)) & 1023u) / 511.5 - 1.0;
    float falloff = max(0.5 - dot(from_corner, from_corner), 0.0);
    return falloff * falloff * falloff * (falloff * gradient - 8.0 * dot(gradient, from_corner) * from_corner);
}

// The gradient of the noise, scaled to a typical length of 1.
vec3 simplex_slope(vec3 point) {
    vec3 cell = floor(point + dot(point, vec3(1.0 / 3.0)));
    vec3 within = point - cell + dot(cell, vec3(1.0 / 6.0));
    // The simplex steps along the largest coordinate first and the smallest last.
    vec3 beats_next = vec3(within.x >= within.y, within.y >= within.z, within.z > within.x);
    vec3 rank = beats_next + 1.0 - beats_next.zxy;

    vec3 slope = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec3 offset = step(2.5 - float(corner), rank);
        slope += simplex_corner_slope(ivec3(cell + offset), within - offset + float(corner) / 6.0);
    }
    return 32.0 * slope;
}

#endif
