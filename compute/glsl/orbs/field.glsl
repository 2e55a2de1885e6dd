// The surface of a group: a point is inside where the orbs' influences sum to at least 1.
// `gap` is the distance to an orb's own sphere, in units of the blend.

#ifndef ORBS_FIELD
#define ORBS_FIELD

#include "frame/math.glsl"

float influence(float gap) {
    float clamped = saturate(gap);
    return 1.0 - 3.0 * min(gap, 1.0) + 2.0 * clamped * sqrt(clamped);
}

vec4 influence(vec4 gaps) {
    vec4 clamped = clamp(gaps, 0.0, 1.0);
    return 1.0 - 3.0 * min(gaps, 1.0) + 2.0 * clamped * sqrt(clamped);
}

// How fast the influence falls, over 3: an orb's weight in the normal.
float steepness(float gap) { return 1.0 - sqrt(saturate(gap)); }

// Sums of whole numbers are exact, so a sum of these terms does not depend on the order of the orbs.
const float ONE = 65536.0;
float term(float value) { return roundEven(ONE * value); }
vec3 term(vec3 value) { return roundEven(ONE * value); }
vec4 term(vec4 value) { return roundEven(ONE * value); }

#endif
