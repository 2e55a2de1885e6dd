// A solid surface under the sun, the sky and the lamps.

#ifndef FRAME_LIGHTING
#define FRAME_LIGHTING

#include "frame/optics.glsl"
#include "frame/shadow.glsl"
#include "frame/sky.glsl"

const float DIELECTRIC_REFLECTANCE = 0.04;
const float LEAST_ROUGHNESS = 0.06;

struct Solid {
    vec3 color;
    vec3 normal;
    float roughness;
    float metallic;
    float ambient_occlusion;   // the share of the sky that reaches it, as in glTF: 1 in the open
};

vec3 head_on_reflectance(Solid solid) { return mix(vec3(DIELECTRIC_REFLECTANCE), solid.color, solid.metallic); }

// A solid's highlight, for a light of 1.
vec3 glint_of(Solid solid, vec3 to_eye, vec3 to_light) {
    float grazing = fresnel_schlick(0.0, dot(to_eye, normalize_or(to_eye + to_light, to_eye)));
    float alpha = square(max(solid.roughness, LEAST_ROUGHNESS));
    return mix(head_on_reflectance(solid), vec3(1.0), grazing) * ggx_specular(solid.normal, to_eye, to_light, alpha);
}

float sharpness_of(Solid solid) { return square(1.0 - max(solid.roughness, LEAST_ROUGHNESS)); }

// The share of its surroundings that it mirrors.
vec3 sheen_of(Solid solid, vec3 to_eye) {
    return mix(head_on_reflectance(solid), vec3(1.0), sharpness_of(solid) * fresnel_schlick(0.0, dot(solid.normal, to_eye)));
}

// Those surroundings, as far as the sky tells, blurred by its roughness.
vec3 surroundings_of(Solid solid, vec3 mirrored) {
    if (HAS_SKY_IMAGE) return mix(sky_from_image(mirrored, square(solid.roughness)), ambient_light(mirrored), ramp(0.6, 0.9, solid.roughness));
    return mix(ambient_light(mirrored), sky_gradient(mirrored), sharpness_of(solid) * ramp(-0.15, 0.05, mirrored.y));
}

// A lamp's light on a surface that faces it, with no shadow.
vec3 lamplight(int lamp, vec3 position) {
    vec3 away = position - light.lamp_places[lamp].xyz;
    float aim = dot(normalize_or(away, vec3(0.0)), light.lamp_aims[lamp].xyz);
    float beam = square(saturate((aim - light.lamp_colors[lamp].w) / max(light.lamp_aims[lamp].w - light.lamp_colors[lamp].w, 1e-4)));
    return light.lamp_colors[lamp].rgb * beam / max(length_squared(away), square(light.lamp_places[lamp].w) + 1e-8);
}

// The light that leaves a solid towards the eye. `smooth_normal` is the mesh's own, without bumps.
vec3 light_solid(Solid solid, vec3 position, vec3 smooth_normal) {
    vec3 to_eye = towards_eye(position), matt = (1.0 - solid.metallic) * solid.color;
    vec3 sky_light = matt * ambient_light(solid.normal) + sheen_of(solid, to_eye) * surroundings_of(solid, reflect(-to_eye, solid.normal));
    vec3 sun = sunlight_at(position, smooth_normal, 1.0);
    vec3 sum = solid.ambient_occlusion * sky_light;
    sum += sun * (matt * saturate(dot(solid.normal, light.sun_direction)) + glint_of(solid, to_eye, light.sun_direction));
    for (int lamp = 0; lamp < LAMP_COUNT; lamp++) {
        vec3 to_lamp = normalize_or(light.lamp_places[lamp].xyz - position, solid.normal);
        sum += lamplight(lamp, position) * (matt * saturate(dot(solid.normal, to_lamp)) + glint_of(solid, to_eye, to_lamp));
    }
    return through_haze(sum, position);
}

#endif
