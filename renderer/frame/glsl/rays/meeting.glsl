// Describes what a ray has hit, in one shape for meshes and liquids.

#ifndef RAYS_MEETING
#define RAYS_MEETING

#define NO_DERIVATIVES

#include "frame/finishes.glsl"
#ifdef LAND
#include "frame/land.glsl"
#endif
#include "frame/optics.glsl"
#include "rays/coats.glsl"
#include "rays/leg.glsl"
#include "rays/media.glsl"

// Some thirty times the rounding error of a float, as a share of its value.
const float ROUNDING = 2e-6;

struct Meeting {
    vec3 position;
    vec3 face;         // the true normal, on the ray's side
    float clearance;   // how far off it a ray must start
    float bulge;       // how far over it the smooth surface lies
    Solid solid;       // its normal is the one to shade with
    vec3 emission;
    bool is_unlit;
    float solidity;    // the share that is opaque. The rest is clear
    float ior;         // of the clear share, if it is a thin wall: 1 for a mere gap
    uint medium;       // that the clear share bounds, or AIR
    bool is_leaving;
    vec3 tint;         // of a lens within, or else of the light that enters
    float slope;       // the root mean square of what is too fine for the ray
    float curvature;
    float glow;
    float glitter;     // in suns, or negative if the mirrored ray is to find the sun
};

bool is_liquid(Meeting met) { return is_sheet(met.medium) || rank_of(met.medium) == 1u; }

// Tilts a normal no farther from a ray than lets the ray meet it from the front.
vec3 facing(vec3 normal, vec3 direction) { return normalize(normal - max(dot(normal, direction) + 0.01, 0.0) * direction); }

Meeting meet_liquid(Flight flight, Hit hit) {
    Meeting met;
    met.medium = hit.kind & 0xffu;
    met.is_leaving = (hit.kind & IS_LEAVING) != 0u;
    met.position = flight.origin + hit.distance * flight.direction;
    met.face = (met.is_leaving ? -1.0 : 1.0) * unpack_normal(hit.detail.x);
    met.solid = Solid(media[met.medium].foam, facing(met.face, flight.direction), 1.0, 0.0, 1.0);
    met.emission = vec3(0.0);
    met.is_unlit = false;
    met.ior = 1.0;
    met.bulge = 0.0;
    met.curvature = media[met.medium].curvature;

    vec4 own = is_sheet(met.medium) ? unpackUnorm4x8(hit.kind) : vec4(0.0), tint = unpackUnorm4x8(hit.detail.y);
    met.clearance = ROUNDING * length(met.position) + (is_sheet(met.medium) ? 1e-6 : clearance_of(hit));
    met.solidity = is_sheet(met.medium) ? own.z : tint.a;
    met.slope = square(own.w);
    met.glitter = (hit.kind & GLITTERS) != 0u ? unpackHalf2x16(hit.detail.y & 0xffffu).x : -1.0;
    met.tint = met.glitter < 0.0 ? tint.rgb * tint.rgb : vec3(1.0);
    if (met.glitter >= 0.0) met.solid.color *= among_bubbles(tint.b);
    met.glow = square(tint.a);
    return met;
}

#ifdef FINISHES
// The macro has a bit for each finish in the scene, so that the others cost nothing.
#define is_finish(number, finish) ((uint(FINISHES) >> number & 1u) != 0u && finish == number)

// In the order of `Finish`.
Solid any_finish(uint finish, Solid solid, vec3 point, vec3 accent) {
    if (is_finish(1u, finish)) return finish_rock(solid, point, accent);
    if (is_finish(2u, finish)) return finish_sand(solid, point, accent);
    if (is_finish(3u, finish)) return finish_wood(solid, point, accent);
    if (is_finish(4u, finish)) return finish_tiles(solid, point, accent);
    if (is_finish(5u, finish)) return finish_checker(solid, point, accent);
    if (is_finish(6u, finish)) return finish_stripes(solid, point, accent);
    if (is_finish(7u, finish)) return finish_paper(solid, point, accent);
    if (is_finish(8u, finish)) return finish_spotlit(solid, point, accent);
    if (is_finish(9u, finish)) return finish_oak(solid, point, accent);
    if (is_finish(10u, finish)) return finish_stone(solid, point, accent);
    if (is_finish(11u, finish)) return finish_spiral(solid, point, accent);
    if (is_finish(12u, finish)) return finish_mist(solid, point, accent);
    if (is_finish(13u, finish)) return finish_steel(solid, point, accent);
    return solid;
}
#endif

// How far coordinates change in a metre, on a triangle of twice this area.
float density_of(vec2 a, vec2 b, vec2 c, float area) { return sqrt(abs(determinant(mat2(b - a, c - a))) / area); }

// Applies the normal map and the roughness map. `sides` runs from the first corner to the other two.
Solid mapped(Solid solid, uint coat, MeshSpot spot, mat2x3 sides, float width) {
    Vertex a = spot.a, b = spot.b, c = spot.c;
    vec4 uvs = mat3x4(a.map_uvs, b.map_uvs, c.map_uvs) * spot.weights;
    float area = length(cross(sides[0], sides[1])) + 1e-30;
    if (coats[coat].roughness_metallic_map.x != NO_MAP) {
        vec4 factors = read_map(coats[coat].roughness_metallic_map, uvs.zw, width * density_of(a.map_uvs.zw, b.map_uvs.zw, c.map_uvs.zw, area));
        solid.roughness *= factors.g;
        solid.metallic *= factors.b;
    }
    if (coats[coat].normal_map.x != NO_MAP) {
        vec3 local = 2.0 * read_map(coats[coat].normal_map, uvs.xy, width * density_of(a.map_uvs.xy, b.map_uvs.xy, c.map_uvs.xy, area)).xyz - 1.0;
        solid.normal = tilted(solid.normal, local * vec3(vec2(coats[coat].normal_scale), 1.0), sides, mat2(b.map_uvs.xy - a.map_uvs.xy, c.map_uvs.xy - a.map_uvs.xy));
    }
    return solid;
}

#ifdef LAND
// Over the size of a land's triangle. Shadows start so far up, or a low sun would show its facets.
const float LAND_BULGE = 0.06;

uint land_coat;

Layer layer_of(int number) {
    uint coat = land_coat + 1u + uint(number);
    return Layer(coats[coat].color.rgb, coats[coat].finish_scale, coats[coat].accent, coats[coat].damp_below);
}

vec3 layer_map(int number, vec2 uv, float width) { return read_map(coats[land_coat + 1u + uint(number)].color_map, uv, width).rgb; }

// `width` is how much of the UVs the ray covers.
Solid as_land(Solid solid, vec3 point, uint coat, MeshSpot spot, float width) {
    vec4 marks = mat3x4(spot.a.map_uvs, spot.b.map_uvs, spot.c.map_uvs) * spot.weights;
    vec4 survey = read_map(coats[coat].roughness_metallic_map, mat3x2(spot.a.uv, spot.b.uv, spot.c.uv) * spot.weights, width);
    land_coat = coat;
    return finish_land(solid, point, survey, Marks(marks.x, marks.y, marks.z, marks.w));
}
#endif

// The height over a flat triangle of a surface that lies over its corners' tangent planes.
float bulge_of(mat3 normals, mat2x3 sides, vec3 weights, bool is_back) {
    vec3 point = sides * weights.yz, up = vec3(0.0, 1.0, 0.0);
    vec3 under = vec3(dot(-point, normalize_or(normals[0], up)), dot(sides[0] - point, normalize_or(normals[1], up)), dot(sides[1] - point, normalize_or(normals[2], up)));
    return max((is_back ? -1.0 : 1.0) * dot(weights, under), 0.0);
}

// `width` is that of the ray's cone there.
Meeting meet_mesh(Flight flight, Hit hit, float width) {
    uint instance = hit.detail.y, coat = instances[instance].coat, flags = coats[coat].flags;
    Triangle triangle = triangles[hit.detail.x];
    MeshSpot spot = spot_met(instance, hit.detail.x, flight.origin, flight.direction);
    mat3 axes = mat3(instances[instance].axes[0].xyz, instances[instance].axes[1].xyz, instances[instance].axes[2].xyz);
    vec3 place = place_of_instance(instance), first = triangle.corners[0].position;
    mat2x3 sides = axes * mat2x3(triangle.corners[1].position - first, triangle.corners[2].position - first);
    vec3 across = cross(sides[0], sides[1]);

    Meeting met;
    met.is_leaving = spot.is_back;
    met.position = flight.origin + hit.distance * flight.direction;
    met.face = normalize_or(dot(across, flight.direction) > 0.0 ? -across : across, -flight.direction);
    // Only errors across the surface matter, so a floor may be kilometres wide.
    met.clearance = ROUNDING * (dot(abs(met.face), abs(axes * first) + abs(place) + abs(met.position) + 0.2 * abs(about_anchor)) + 0.2 * hit.distance) + 1e-9;
    mat3 normals = normals_of(spot);
    vec3 normal = normalize_or(normal_at(instance, spot), met.face);
    met.curvature = distance(normals[0], normals[1]) / (length(sides[0]) + 1e-9);
    met.bulge = bulge_of(to_local_of(instance) * normals, sides, spot.weights, met.is_leaving);

    width *= inversesqrt(max(-dot(met.face, flight.direction), 0.02));
    float uv_width = width * density_of(spot.a.uv, spot.b.uv, spot.c.uv, length(across) + 1e-30);
    vec4 color = base_color(coat, spot, uv_width);
    met.solid = Solid(color.rgb, normal, coats[coat].roughness, coats[coat].metallic, 1.0);
#ifdef MAPS
    if ((flags & IS_LAND) == 0u) met.solid = mapped(met.solid, coat, spot, sides, width);
#endif
    met.is_unlit = (flags & IS_UNLIT) != 0u;
#ifdef FINISHES
    vec3 offset = met.position - place;
    mat3 own_axes = pattern_axes(axes);
    pattern_pixel = width / coats[coat].finish_scale;
    Solid plain = in_axes(met.solid, own_axes);
    Solid finished = any_finish(coats[coat].finish, plain, offset * own_axes / coats[coat].finish_scale, coats[coat].accent);
#ifdef LAND
    if ((flags & IS_LAND) != 0u) {
        finished = as_land(plain, offset * own_axes, coat, spot, uv_width);
        met.bulge += LAND_BULGE * length(sides[0]);
    }
#endif
    met.solid = out_of_axes(finished, plain, met.solid.normal, own_axes);
    if (!met.is_unlit && coats[coat].damp_below > -1e8) met.solid = dampen(met.solid, offset, coats[coat].damp_below + instances[instance].axes[0].w);
#endif
    met.solid.normal = facing(met.solid.normal, flight.direction);

    bool is_glass = coats[coat].transmission > 0.0;
    met.emission = coats[coat].emission;
    met.solidity = is_glass ? 1.0 - coats[coat].transmission * (1.0 - met.solid.metallic) : (flags & IS_BLENDED) != 0u ? saturate(color.a) : 1.0;
    met.ior = is_glass ? coats[coat].ior : 1.0;
    met.medium = coats[coat].medium;
    met.tint = is_glass ? met.solid.color : vec3(1.0);
    met.slope = 0.0;
    met.glow = 0.0;
    met.glitter = -1.0;
    return met;
}

Meeting meet(Flight flight, Hit hit, float width) {
    if ((hit.kind & IS_MESH) != 0u) return meet_mesh(flight, hit, width);
    return meet_liquid(flight, hit);
}

// Where a ray that leaves in a direction starts: clear of the surface. Only a grazing one is moved off its own line.
vec3 clear_of(Meeting met, vec3 direction, bool crosses) {
    vec3 side = crosses ? -met.face : met.face;
    float cosine = max(dot(direction, side), 0.0);
    return met.position + met.clearance * (direction / max(cosine, 0.5) + max(1.0 - 2.0 * cosine, 0.0) * side);
}

#endif
