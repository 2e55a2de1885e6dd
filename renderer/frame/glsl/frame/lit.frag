// The standard material.

#include "frame/finishes.glsl"
#include "frame/material.glsl"
#include "frame/sampling.glsl"

const float DAMP_DARKENING = 0.55;
const float DAMP_ROUGHNESS = 0.3;

layout(set = 1, binding = 0) uniform Lit {
    vec4 color;
    vec3 emission;
    float roughness;
    vec3 accent;
    float metallic;
    float alpha_cutoff;
    float finish_scale;
    float damp_below;
    float normal_scale;
} material;
layout(set = 1, binding = 1) uniform texture2D color_map;
layout(set = 1, binding = 2) uniform texture2D normal_map;
layout(set = 1, binding = 3) uniform texture2D roughness_metallic_map;

#ifdef SAMPLINGS
// For the three maps in turn.
const ivec3 MANNERS[3] = ivec3[](SAMPLINGS);
#define READ(map, uv, index) sampled(map, uv, MANNERS[index])
#else
#define READ(map, uv, index) texture(sampler2D(map, anisotropic_repeat), uv)
#endif

// Where to read the normal map, and the roughness map.
#ifdef MAP_UVS
layout(location = 8) in vec4 surface_map_uvs;
vec4 map_uvs(Surface surface) { return surface_map_uvs; }
#else
vec4 map_uvs(Surface surface) { return surface.uv.xyxy; }
#endif

// The tangents come from how the UVs change across the screen, so meshes need none.
vec3 mapped_normal(Surface surface) {
    vec2 uv = map_uvs(surface).xy;
    vec3 local = 2.0 * READ(normal_map, uv, 1).xyz - 1.0;
    local.xy *= material.normal_scale;
    vec3 across = dFdx(surface.offset), along = dFdy(surface.offset);
    vec2 uv_across = dFdx(uv), uv_along = dFdy(uv);
    float handedness = sign(uv_across.x * uv_along.y - uv_across.y * uv_along.x);
    vec3 right = normalize_or(across * uv_along.y - along * uv_across.y, vec3(0.0));
    vec3 down = normalize_or(along * uv_across.x - across * uv_along.x, vec3(0.0));
    return normalize_or(handedness * (local.x * right - local.y * down) + local.z * surface.normal, surface.normal);
}

// Darkest in a ragged band along the line. Lower down, whatever made it damp covers it and takes the gloss away.
Solid dampen(Solid solid, Surface surface) {
    float above = surface.offset.y - (material.damp_below + object.damp_shift) + 0.1 * noise_at(0.11 * surface.offset.xz, 1.0).x;
    float damp = ramp(0.05, -0.1, above);
    float band = damp * ramp(-0.9, -0.25, above);
    solid.color *= mix(1.0, DAMP_DARKENING, 0.3 * damp + 0.7 * band);
    solid.roughness = mix(solid.roughness, min(solid.roughness, DAMP_ROUGHNESS), band * ramp(-0.4, -0.2, above));
    return solid;
}

// Patterns follow the mesh's own axes, so that they stay on it as it turns.
Solid finished(Solid solid, Surface surface) {
    mat4 placed = object.transform;
    vec3 x = normalize_or(placed[0].xyz, vec3(1.0, 0.0, 0.0)), z = normalize_or(placed[2].xyz, vec3(0.0, 0.0, 1.0));
    mat3 axes = mat3(x, normalize_or(placed[1].xyz, cross(z, x)), z);
    vec3 plain_normal = solid.normal, own_normal = normalize_or(solid.normal * axes, solid.normal);
    solid.normal = own_normal;
    solid = FINISH(solid, surface.offset * axes / material.finish_scale, material.accent);
    solid.normal = normalize_or(plain_normal + axes * (solid.normal - own_normal), plain_normal);
    return solid;
}

vec4 shade(Surface surface) {
    vec4 color = material.color * surface.color;
#ifdef COLOR_MAP
    color *= READ(color_map, surface.uv, 0);
#endif
    Solid solid = Solid(color.rgb, surface.normal, material.roughness, material.metallic, 1.0);
#ifdef ROUGHNESS_METALLIC_MAP
    vec4 factors = READ(roughness_metallic_map, map_uvs(surface).zw, 2);
    solid.roughness *= factors.g;
    solid.metallic *= factors.b;
#endif
#ifdef NORMAL_MAP
    solid.normal = mapped_normal(surface);
#endif
    solid = finished(solid, surface);
#ifdef CUTOUT
    if (color.a < material.alpha_cutoff) discard;
#endif
#ifdef UNLIT
    return vec4(solid.color, color.a);
#else
    return vec4(light_solid(dampen(solid, surface), surface.position, surface.normal) + material.emission, color.a);
#endif
}
