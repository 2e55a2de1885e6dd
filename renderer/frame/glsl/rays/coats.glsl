// The vertices and standard materials of the meshes in `rays/solids.glsl`.

#ifndef RAYS_COATS
#define RAYS_COATS

#include "rays/maps.glsl"
#include "rays/solids.glsl"

const uint IS_UNLIT = 1u, IS_BLENDED = 2u, IS_CUTOUT = 4u;

struct Vertex {
    uint normal;
    uint color;   // the square roots of its light, and alpha
    vec2 uv;
    vec4 map_uvs;
};

// A `Lit`.
struct Coat {
    vec4 color;
    vec3 emission;
    float roughness;
    vec3 accent;
    float metallic;
    float alpha_cutoff;
    float finish_scale;
    float damp_below;
    float normal_scale;
    float transmission;
    float ior;
    uint medium;   // that it bounds, or AIR if it is a thin wall
    uint finish;
    uvec2 color_map;
    uvec2 normal_map;
    uvec2 roughness_metallic_map;
    uint flags;
    uint unused;
};

layout(set = 3, binding = 5) readonly buffer Vertices { Vertex vertices[]; };
layout(set = 3, binding = 6) readonly buffer Coats { Coat coats[]; };

Vertex vertex_of(uint instance, uint triangle, int corner) {
    return vertices[instances[instance].first_vertex + triangles[triangle].corners[corner].vertex];
}

vec4 color_of(Vertex vertex) {
    vec4 coded = unpackUnorm4x8(vertex.color);
    return vec4(coded.rgb * coded.rgb, coded.a);
}

// The base colour and alpha. `width` is how much of the UVs the ray covers.
vec4 base_color(uint coat, Vertex a, Vertex b, Vertex c, vec3 weights, float width) {
    vec4 color = coats[coat].color * (weights.x * color_of(a) + weights.y * color_of(b) + weights.z * color_of(c));
#ifdef MAPS
    if (coats[coat].color_map.x != NO_MAP) color *= read_map(coats[coat].color_map, mat3x2(a.uv, b.uv, c.uv) * weights, width);
#endif
    return color;
}

#ifdef SHEER_MESHES
float opacity_at(uint instance, uint triangle, vec2 weights) {
    Vertex a = vertex_of(instance, triangle, 0), b = vertex_of(instance, triangle, 1), c = vertex_of(instance, triangle, 2);
    uint coat = instances[instance].coat;
    float alpha = base_color(coat, a, b, c, vec3(1.0 - weights.x - weights.y, weights), 0.0).a;
    return (coats[coat].flags & IS_CUTOUT) != 0u ? step(coats[coat].alpha_cutoff, alpha) : saturate(alpha);
}
#endif

#endif
