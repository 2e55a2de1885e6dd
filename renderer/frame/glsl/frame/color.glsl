// The sRGB transfer function and the tone curve.

#ifndef FRAME_COLOR
#define FRAME_COLOR

// The largest light that is stored, well inside the range of a half float.
const float MAX_RADIANCE = 2000.0;
// Light below this reaches the screen unchanged.
const float SHOULDER = 0.5;

vec3 to_srgb(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

vec3 to_linear(vec3 srgb) {
    return mix(pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// Straight up to the shoulder, then easing towards white. Each channel saturates alone, as on film.
vec3 tone_curve(vec3 light) {
    vec3 over = max(light - SHOULDER, 0.0) / (1.0 - SHOULDER);
    return min(light, SHOULDER) + (1.0 - SHOULDER) * (1.0 - 1.0 / (1.0 + over + 0.4 * over * over));
}

#endif
