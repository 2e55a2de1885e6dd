// The standard material.

#ifdef LAND
#define NO_DERIVATIVES
#include "frame/land.glsl"
#endif
#include "frame/finishes.glsl"
#include "frame/material.glsl"
#include "frame/sampling.glsl"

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
#ifdef GLASS
    vec3 absorption;
    float transmission;
    float ior;
    bool is_thin;
#endif
#ifdef LAND
    vec4 layer_colors[4];    // and the tile of a `Layer`
    vec4 layer_accents[4];   // and its limit
#endif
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
    return tilted(surface.normal, local, mat2x3(dFdx(surface.offset), dFdy(surface.offset)), mat2(dFdx(uv), dFdy(uv)));
}

#ifdef LAND
layout(set = 1, binding = 4) uniform texture2D survey_map;
layout(set = 1, binding = 5) uniform texture2D sand_map;
layout(set = 1, binding = 6) uniform texture2D grass_map;
layout(set = 1, binding = 7) uniform texture2D rock_map;
layout(set = 1, binding = 8) uniform texture2D snow_map;

Layer layer_of(int number) {
    vec4 color = material.layer_colors[number], accent = material.layer_accents[number];
    return Layer(color.rgb, color.a, accent.rgb, accent.a);
}

vec3 layer_map(int number, vec2 uv, float width) {
#define READ_LAYER(map) textureGrad(sampler2D(map, linear_repeat), uv, vec2(width, 0.0), vec2(0.0, width)).rgb
    return number == SAND ? READ_LAYER(sand_map) : number == GRASS ? READ_LAYER(grass_map) : number == ROCK ? READ_LAYER(rock_map) : READ_LAYER(snow_map);
}

Solid patterned(Solid solid, vec3 point, Surface surface) {
    pattern_pixel = sqrt(length(cross(dFdx(point), dFdy(point))));
    vec4 marks = map_uvs(surface), survey = texture(sampler2D(survey_map, linear_clamp), surface.uv);
    return finish_land(solid, point, survey, Marks(saturate(marks.x), marks.y, marks.z, saturate(marks.w)));
}
#else
#define patterned(solid, point, surface) FINISH(solid, point, material.accent)
#endif

Solid finished(Solid solid, Surface surface) {
    mat4 placed = object.transform;
    mat3 axes = pattern_axes(mat3(placed[0].xyz, placed[1].xyz, placed[2].xyz));
    Solid plain = in_axes(solid, axes);
    return out_of_axes(patterned(plain, surface.offset * axes / material.finish_scale, surface), plain, solid.normal, axes);
}

#ifdef GLASS
// One bend at the front face, over a thickness that is guessed from the mesh's origin. It is blended, so that other glass
// behind it shows, and casts a faint shadow.
vec4 through_glass(Solid solid, Surface surface) {
    const float OPACITY = 0.7, SHADOW = 0.25, SHIFT = 0.4;
#ifdef DITHERED
    return vec4(mix(1.0, SHADOW, material.transmission));
#else
    vec3 to_eye = towards_eye(surface.position), bent = refract(-to_eye, solid.normal, 1.0 / material.ior);
    float thickness = material.is_thin ? 0.0 : 2.0 * abs(dot(surface.offset, surface.normal));
    // The far face bends the ray back, and the guess is poor near an outline, so only some of the shift is taken.
    vec2 uv = uv_of(surface.position + SHIFT * thickness * (bent + to_eye));
    if (captured_depth(uv) < depth_of(surface.position)) uv = surface.screen_uv;
    vec3 tint = solid.color * exp(-material.absorption * thickness);
    float reflectance = fresnel_dielectric(1.0 / material.ior, saturate(dot(solid.normal, to_eye)));
    vec3 clear = mix(tint * captured_opaque(uv).rgb, sky(reflect(-to_eye, solid.normal), solid.roughness), reflectance);
    clear += sunlight_at(surface.position, surface.normal, 1.0) * glint_of(solid, to_eye, light.sun_direction);
    vec3 radiance = mix(light_solid(solid, surface.position, surface.normal), clear, material.transmission) + material.emission;
    return vec4(radiance, mix(1.0, OPACITY, material.transmission * min_component(tint) * (1.0 - reflectance)));
#endif
}
#endif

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
#elif defined(GLASS)
    return through_glass(solid, surface);
#else
    solid = dampen(solid, surface.offset, material.damp_below + object.damp_shift);
    return vec4(light_solid(solid, surface.position, surface.normal) + material.emission, color.a);
#endif
}
