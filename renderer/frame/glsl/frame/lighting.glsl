// A solid surface under the sun and sky.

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

// The light that leaves a solid towards the eye. `smooth_normal` is the mesh's own, without bumps.
vec3 light_solid(Solid solid, vec3 position, vec3 smooth_normal) {
    vec3 to_eye = towards_eye(position);
    vec3 head_on = mix(vec3(DIELECTRIC_REFLECTANCE), solid.color, solid.metallic);
    float roughness = max(solid.roughness, LEAST_ROUGHNESS);
    vec3 sun = sunlight_at(position, smooth_normal, 1.0);
    vec3 ambient = solid.ambient_occlusion * ambient_light(solid.normal);

    vec3 diffuse = (1.0 - solid.metallic) * solid.color * (ambient + sun * saturate(dot(solid.normal, light.sun_direction)));

    float sun_grazing = fresnel_schlick(0.0, dot(to_eye, normalize_or(to_eye + light.sun_direction, to_eye)));
    vec3 glint = mix(head_on, vec3(1.0), sun_grazing) * sun * ggx_specular(solid.normal, to_eye, light.sun_direction, square(roughness));

    vec3 mirrored = reflect(-to_eye, solid.normal);
    float sharpness = square(1.0 - roughness);
    vec3 surroundings = mix(ambient_light(mirrored), sky_gradient(mirrored), sharpness * ramp(-0.15, 0.05, mirrored.y));
    vec3 sheen = mix(head_on, vec3(1.0), sharpness * fresnel_schlick(0.0, dot(solid.normal, to_eye)));
    return through_haze(diffuse + glint + solid.ambient_occlusion * sheen * surroundings, position);
}

#endif
