// The vertices and standard materials of the meshes in `rays/solids.glsl`.

#ifndef RAYS_COATS
#define RAYS_COATS

#include "rays/maps.glsl"
#include "rays/normals.glsl"
#include "rays/solids.glsl"

const uint IS_UNLIT = 1u, IS_BLENDED = 2u, IS_CUTOUT = 4u, IS_LAND = 8u;

struct Vertex {
    uint normal;
    uint color;   // the square roots of its light, and alpha
    vec2 uv;
    vec4 map_uvs;
};

// A `Lit`. That of a land has its survey as its `roughness_metallic_map`, and is followed by one for each layer.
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

// A point on a triangle, as a blend of its vertices.
struct MeshSpot {
    Vertex a, b, c;
    vec3 weights;
    bool is_back;   // whether a ray meets it from behind
};

MeshSpot spot_at(uint instance, uint triangle, vec2 weights, bool is_back) {
    Vertex a = vertex_of(instance, triangle, 0), b = vertex_of(instance, triangle, 1), c = vertex_of(instance, triangle, 2);
    return MeshSpot(a, b, c, vec3(1.0 - weights.x - weights.y, weights), is_back);
}

MeshSpot spot_met(uint instance, uint triangle, vec3 origin, vec3 direction) {
    mat3 to_local = to_local_of(instance);
    vec4 plane = meet_plane(triangles[triangle], (origin - place_of_instance(instance)) * to_local, direction * to_local);
    return spot_at(instance, triangle, plane.yz, plane.w < 0.0);
}

// In the mesh's own axes.
mat3 normals_of(MeshSpot spot) { return mat3(unpack_normal(spot.a.normal), unpack_normal(spot.b.normal), unpack_normal(spot.c.normal)); }

// On the ray's side, in the world's axes, and of any length.
vec3 normal_at(uint instance, MeshSpot spot) { return (spot.is_back ? -1.0 : 1.0) * (to_local_of(instance) * (normals_of(spot) * spot.weights)); }

vec4 color_of(Vertex vertex) {
    vec4 coded = unpackUnorm4x8(vertex.color);
    return vec4(coded.rgb * coded.rgb, coded.a);
}

// The base colour and alpha. `width` is how much of the UVs the ray covers.
vec4 base_color(uint coat, MeshSpot spot, float width) {
    vec4 color = coats[coat].color * (spot.weights.x * color_of(spot.a) + spot.weights.y * color_of(spot.b) + spot.weights.z * color_of(spot.c));
#ifdef MAPS
    if (coats[coat].color_map.x != NO_MAP) color *= read_map(coats[coat].color_map, mat3x2(spot.a.uv, spot.b.uv, spot.c.uv) * spot.weights, width);
#endif
    return color;
}

#ifdef SHEER_MESHES
float opacity_at(uint instance, uint triangle, vec2 weights) {
    uint coat = instances[instance].coat;
    float alpha = base_color(coat, spot_at(instance, triangle, weights, false), 0.0).a;
    return (coats[coat].flags & IS_CUTOUT) != 0u ? step(coats[coat].alpha_cutoff, alpha) : saturate(alpha);
}
#endif

#endif
