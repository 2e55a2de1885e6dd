// A ray's way through `orbs/volume.glsl`.

#ifndef ORBS_VOLUME_MARCH
#define ORBS_VOLUME_MARCH

#include "frame/view.glsl"
#include "orbs/cells.glsl"
#include "orbs/volume.glsl"

layout(set = 1, binding = 9) uniform texture3D volume;

const int MAX_VOLUME_LEAPS = 512;
const int STEPS_BETWEEN_LEAPS = 24;
// In voxels.
const float LEAST_VOLUME_STEP = 0.75;
// A gap overstates the distance to a surface that several orbs make.
const float GAP_TRUST = 0.9;
const float OUT_OF_REACH = 0.99;

// The normal and the gap.
vec4 volume_at(vec3 point) {
    return from_texel(textureLod(sampler3D(volume, linear_clamp), (point - volume_corner) / volume_extent, 0.0));
}

// The distance to a crossing, and the normal there. Each of the two sides has a distance and its gap.
vec4 close_in(Ray ray, vec2 before, vec2 beyond, float side) {
    float t;
    vec4 here;
    for (int round = 0; round < 2; round++) {
        t = mix(before.x, beyond.x, before.y / (before.y - beyond.y));
        here = volume_at(point_on(ray, t));
        if (side * here.w < 0.0) beyond = vec2(t, side * here.w);
        else before = vec2(t, side * here.w);
    }
    return vec4(normalize_or(here.xyz, -side * ray.direction), t);
}

// Moves `t` to the surface and returns its normal, or moves it past `end` and returns nothing.
vec3 cross_volume(Ray ray, vec3 inverse_direction, inout float t, float end, bool inside) {
    float side = inside ? -1.0 : 1.0, least_step = LEAST_VOLUME_STEP * voxel;
    // A ray may start just on the wrong side. Until it has been on its own, only heading away from that counts as crossing.
    vec2 before = vec2(t, 0.0);
    vec4 here = vec4(0.0);
    bool has_crossed = false;
    for (int leap = 0; leap < MAX_VOLUME_LEAPS && !has_crossed && t < end; leap++) {
        if (here.w > OUT_OF_REACH) t = max(t, empty_until(ray, inverse_direction, t));
        for (int step = 0; step < STEPS_BETWEEN_LEAPS && !has_crossed && t < end; step++) {
            before = vec2(t, max(side * here.w, 0.0));
            t += max(GAP_TRUST * blend * before.y, least_step);
            here = volume_at(point_on(ray, t));
            has_crossed = side * here.w < 0.0 && (before.y > 0.0 || side * dot(here.xyz, ray.direction) < 0.0);
        }
    }
    if (!has_crossed) return vec3(0.0);
    vec4 found = close_in(ray, before, vec2(t, side * here.w), side);
    t = found.w;
    return found.xyz;
}

#endif
