// A group's look, and the normal that its surface is shaded with.

#ifndef ORBS_NORMAL
#define ORBS_NORMAL

#include "noise/simplex3.glsl"
#include "orbs/primary.glsl"

// How many times stronger the wobble of a fully agitated orb is.
const float AGITATED_WOBBLE = 4.0;

layout(set = 2, binding = 8) uniform Look {
    vec3 color;              // linear
    float tint_depth;        // metres: the thickness that gives white light this colour
    vec3 wobble_offset;      // cells: 16 (0.6 sin a, -0.8 sin a, cos a), where a is speed time / 16
    float wobble_amplitude;
    vec3 rim;                // bias, scale and power of the stylised look
    float wobble_frequency;  // cells in a metre
    float refractive_index;
    int bounces;
};

vec3 shading_normal(Spot spot, vec3 point) {
    vec3 smoothed = spot.smoothed_normal;
    vec3 normal = normalize_or((1.0 - 0.96 * saturate(1.3 * length(smoothed))) * spot.normal + smoothed, spot.normal);
#ifdef WOBBLE
    if (wobble_amplitude == 0.0) return normal;
    vec3 slope = simplex_slope(wobble_frequency * point + wobble_offset);
    float amplitude = wobble_amplitude * (1.0 + AGITATED_WOBBLE * spot.agitation);
    normal = normalize(normal - amplitude * (slope - dot(slope, normal) * normal));
#endif
    return normal;
}

float clearance_at(vec3 point) { return 2.0 * tolerance_at(point); }

#endif
