// How surfaces reflect. Vectors are unit length and point away from the surface.

#ifndef FRAME_OPTICS
#define FRAME_OPTICS

#include "frame/math.glsl"

float fresnel_schlick(float head_on, float cosine) {
    float grazing = 1.0 - saturate(cosine);
    return head_on + (1.0 - head_on) * square(square(grazing)) * grazing;
}

// The exact reflectance of unpolarised light. `ratio` is the near side's index over the far side's.
float fresnel_dielectric(float ratio, float cosine) {
    float refracted_squared = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    if (refracted_squared <= 0.0) return 1.0;
    float refracted = sqrt(refracted_squared);
    float across = (ratio * cosine - refracted) / (ratio * cosine + refracted);
    float along = (cosine - ratio * refracted) / (cosine + ratio * refracted);
    return 0.5 * (across * across + along * along);
}

// pi D V (n . l), for a light of 1 and before Fresnel: the GGX distribution (Walter et al. 2007), with Hammon's
// approximation (2017) of Smith's visibility. `alpha` is the GGX roughness, the square of the perceptual one.
float ggx_specular(vec3 normal, vec3 to_eye, vec3 to_light, float alpha) {
    float facing_light = saturate(dot(normal, to_light));
    float facing_eye = max(dot(normal, to_eye), 1e-3);
    vec3 halfway = normalize_or(to_eye + to_light, normal);
    // The cross product keeps the precision that 1 - cos^2 loses in a tight highlight.
    float distribution = square(alpha / (length_squared(cross(normal, halfway)) + square(dot(normal, halfway) * alpha)));
    float visibility = 0.5 / mix(2.0 * facing_light * facing_eye, facing_light + facing_eye, alpha);
    return distribution * visibility * facing_light;
}

// The colour of a share of the light that is left deep in foam or spray. It has come through water, and lost red.
vec3 among_bubbles(float share) { return share * mix(vec3(0.68, 1.03, 1.18), vec3(1.0), share); }

#endif
