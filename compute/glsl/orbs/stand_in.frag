// A sphere mesh that bends the ray once, at its front, and reads the captured picture a little way along it.

#include "frame/material.glsl"
#include "frame/optics.glsl"

// How far the bent ray is followed, in radii.
const float REACH = 4.0;

layout(set = 1, binding = 0) uniform StandIn {
    vec3 color;
    float tint_depth;
    float refractive_index;
};

vec4 shade(Surface surface) {
    float radius = surface.uv.x;
    vec3 ray = -towards_eye(surface.position);
    vec3 bent = refract(ray, surface.normal, 1.0 / refractive_index);
    float chord = 2.0 * radius * abs(dot(bent, surface.normal));
    vec3 behind = captured_color(uv_of(surface.position + REACH * radius * bent)).rgb;
    vec3 through = behind * pow(max(color, 1e-4), vec3(chord / tint_depth));
    float mirrored = fresnel_dielectric(1.0 / refractive_index, saturate(-dot(ray, surface.normal)));
    return vec4(through_haze(mix(through, sky(reflect(ray, surface.normal), 0.0), mirrored), surface.position), 1.0);
}
