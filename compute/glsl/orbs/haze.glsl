// A mist, as a ray sees it that is wider than its orbs. A texel has how many orbs a line meets in crossing its voxel.

#ifndef ORBS_HAZE
#define ORBS_HAZE

#include "frame/view.glsl"
#include "orbs/cells.glsl"

layout(set = 1, binding = 10) uniform texture3D haze;

const int HAZE_STEPS = 8;

// How many orbs a ray meets from `from` on, on average.
float orbs_ahead(Ray ray, float from) {
    vec3 extent = haze_voxel * vec3(haze_size);
    vec2 within = through_box(ray, inverse_of(ray.direction), haze_corner, haze_corner + extent);
    from = max(from, within.x);
    if (from >= within.y) return 0.0;
    vec3 start = (point_on(ray, from) - haze_corner) / extent, way = (within.y - from) * ray.direction / extent;
    float sum = 0.0;
    // Steps lengthen, as the ray widens.
    for (int step = 0; step < HAZE_STEPS; step++) {
        float share = (float(step) + 0.5) / float(HAZE_STEPS);
        sum += 2.0 * share * textureLod(sampler3D(haze, linear_clamp), start + share * share * way, 0.0).r;
    }
    return sum / float(HAZE_STEPS) * (within.y - from) / haze_voxel;
}

#endif
