// Well spread numbers: the first two dimensions of Sobol's sequence, shuffled and scrambled anew for each use
// (Owen 1995, Burley 2020).

#ifndef RAYS_SAMPLING
#define RAYS_SAMPLING

#include "frame/hash.glsl"
#include "frame/math.glsl"

// Flips each bit by a hash of those below it. Products by even numbers carry only upwards.
uint scrambled(uint bits, uint seed) {
    for (int turn = 0; turn < 3; turn++) {
        seed = (seed ^ (seed >> 15u)) * 0x846ca68bu + 1u;
        bits += seed;
        bits ^= bits * (seed >> 7u << 1u | 0x5a4c2b16u);
    }
    return bits;
}

// Multiplies by Pascal's triangle, modulo 2.
uint pascal(uint bits) {
    bits ^= (bits & 0xaaaaaaaau) >> 1u;
    bits ^= (bits & 0xccccccccu) >> 2u;
    bits ^= (bits & 0xf0f0f0f0u) >> 4u;
    bits ^= (bits & 0xff00ff00u) >> 8u;
    return bits ^ (bits >> 16u);
}

vec2 sobol(uint index, uint seed) {
    index = bitfieldReverse(scrambled(bitfieldReverse(index), seed));
    uvec2 bits = bitfieldReverse(uvec2(scrambled(index, seed ^ 0x68bc21ebu), scrambled(pascal(index), seed ^ 0x02e5be93u)));
    return vec2(to_unit(bits.x), to_unit(bits.y));
}

vec2 on_disc(vec2 numbers) { return sqrt(numbers.x) * vec2(cos(TAU * numbers.y), sin(TAU * numbers.y)); }

vec3 on_sphere(vec2 numbers) {
    float height = 1.0 - 2.0 * numbers.x;
    return vec3(sqrt(max(1.0 - height * height, 0.0)) * vec2(cos(TAU * numbers.y), sin(TAU * numbers.y)), height);
}

// Two tangents, and the normal.
mat3 axes_about(vec3 normal) {
    vec3 tangent = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    return mat3(tangent, cross(normal, tangent), normal);
}

// As a matt surface scatters.
vec3 matt_direction(vec3 normal, vec2 numbers) { return axes_about(normal) * vec3(on_disc(numbers), sqrt(1.0 - numbers.x)); }

// One of the GGX facets that a ray sees (Dupuy and Benyoub 2023).
vec3 visible_facet(vec3 normal, vec3 to_eye, float alpha, vec2 numbers) {
    mat3 axes = axes_about(normal);
    vec3 stretch = vec3(alpha, alpha, 1.0), seen = normalize(stretch * (to_eye * axes));
    vec3 on_cap = on_sphere(vec2(0.5 * (1.0 + seen.z) * numbers.x, numbers.y));
    return normalize_or(axes * (stretch * (on_cap + seen)), normal);
}

#endif
