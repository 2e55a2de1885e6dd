// Procedural patterns for the standard material. `point` is in metres from the mesh's origin, along its own axes.

#ifndef FRAME_FINISHES
#define FRAME_FINISHES

#include "frame/hash.glsl"
#include "frame/lighting.glsl"

vec4 filtered_noise(vec2 uv) { return texture(sampler2D(noise_map, anisotropic_repeat), uv); }

struct Grain {
    float height;
    float patches;   // unrelated to the height
    vec3 slope;
};

// Noise projected along each axis, and blended by the way the surface faces.
Grain solid_grain(vec3 point, vec3 normal) {
    vec3 weight = normal * normal * normal * normal;
    weight /= weight.x + weight.y + weight.z;
    vec4 x = weight.x * filtered_noise(point.zy), y = weight.y * filtered_noise(point.xz), z = weight.z * filtered_noise(point.xy);
    return Grain(x.x + y.x + z.x, x.w + y.w + z.w, vec3(y.y + z.y, x.z + z.z, x.y + y.z));
}

vec3 bumped(vec3 normal, vec3 slope) { return normalize(normal - slope + normal * dot(slope, normal)); }

// The two coordinates that run along the face.
vec2 face_coordinates(vec3 point, vec3 normal) {
    vec3 facing = abs(normal);
    return facing.y >= max(facing.x, facing.z) ? point.xz : facing.x > facing.z ? point.zy : point.xy;
}

// A wave that is 1 for `duty` of each unit and 0 for the rest, averaged over the pixel.
vec2 filtered_pulse(vec2 x, float duty) {
    vec2 width = max(fwidth(x), 1e-4);
    vec2 from = x - 0.5 * width, to = x + 0.5 * width;
    return (duty * (floor(to) - floor(from)) + min(fract(to), duty) - min(fract(from), duty)) / width;
}

Solid finish_plain(Solid solid, vec3 point, vec3 accent) { return solid; }

// The accent is lichen or weed, which grows on what faces up.
Solid finish_rock(Solid solid, vec3 point, vec3 accent) {
    Grain broad = solid_grain(0.13 * point * vec3(1.0, 1.9, 1.0), solid.normal);
    Grain fine = solid_grain(0.83 * point, solid.normal);
    float crack = ramp(0.05, 0.0, abs(broad.patches + 0.12 * fine.height)) * ramp(0.1, -0.3, broad.height);
    float growth = ramp(0.15, 0.55, broad.patches + 0.5 * fine.patches + 0.45 * (solid.normal.y - 0.5));
    solid.color *= (1.0 + 0.5 * broad.height + 0.34 * fine.height) * (1.0 + broad.patches * vec3(0.16, 0.0, -0.2));
    solid.color = max(mix(solid.color, accent * (1.0 + 0.6 * fine.height), 0.75 * growth), 0.0) * (1.0 - 0.55 * crack);
    solid.ambient_occlusion = saturate(0.88 + 0.3 * fine.height + 0.2 * broad.height - 0.5 * crack);
    solid.normal = bumped(solid.normal, 0.26 * broad.slope + 0.2 * fine.slope);
    return solid;
}

// The accent is darker sediment, in drifts.
Solid finish_sand(Solid solid, vec3 point, vec3 accent) {
    const vec2 RIPPLE = vec2(5.0, 15.0);   // radians per metre
    vec4 drift = filtered_noise(0.021 * point.xz);
    vec4 wander = filtered_noise(0.09 * point.xz);
    vec4 grit = filtered_noise(1.7 * point.xz);
    float phase = dot(point.xz, RIPPLE) + 14.0 * drift.x + 5.0 * wander.x;
    float strength = ramp(2.4, 0.6, fwidth(phase)) * ramp(-0.7, 0.4, wander.w);
    vec2 slope = 0.016 * strength * (cos(phase) + 0.3 * cos(2.0 * phase)) * RIPPLE + 0.05 * grit.yz + 0.04 * wander.yz;
    solid.color *= 1.0 + 0.05 * strength * sin(phase) + 0.09 * grit.w + 0.08 * wander.x;
    solid.color = mix(solid.color, accent, 0.7 * ramp(0.2, 0.6, drift.w + 0.3 * wander.w + 0.08 * grit.x));
    solid.normal = bumped(solid.normal, vec3(slope.x, 0.0, slope.y));
    return solid;
}

// Planks, 20 cm wide. The accent is the grain.
Solid finish_wood(Solid solid, vec3 point, vec3 accent) {
    vec2 board = face_coordinates(point, solid.normal);
    float plank = to_unit(hash(uint(int(floor(5.0 * board.y)))));
    vec4 grain = filtered_noise(vec2(0.09, 2.2) * board);
    float gap = 1.0 - filtered_pulse(5.0 * board, 0.95).y;
    solid.color = mix(solid.color * (0.8 + 0.4 * plank), accent, saturate(0.3 + 0.6 * grain.x + gap));
    solid.ambient_occlusion = 1.0 - 0.7 * gap;
    return solid;
}

// Glazed squares, 25 cm wide. The accent is the grout.
Solid finish_tiles(Solid solid, vec3 point, vec3 accent) {
    vec2 grid = 4.0 * face_coordinates(point, solid.normal);
    vec2 on_tile = filtered_pulse(grid, 0.94);
    float glaze = (to_unit(hash(uvec2(ivec2(floor(grid))))) - 0.5) * ramp(1.0, 0.3, length(fwidth(grid)));
    solid.color = mix(accent, solid.color * (1.0 + 0.22 * glaze), on_tile.x * on_tile.y);
    solid.roughness = mix(1.0, solid.roughness, on_tile.x * on_tile.y);
    return solid;
}

// Squares, 50 cm wide.
Solid finish_checker(Solid solid, vec3 point, vec3 accent) {
    vec2 odd = filtered_pulse(face_coordinates(point, solid.normal), 0.5);
    solid.color = mix(solid.color, accent, odd.x + odd.y - 2.0 * odd.x * odd.y);
    return solid;
}

// Those squares in a pool of light, about 2 m in radius, and darkness beyond.
Solid finish_spotlit(Solid solid, vec3 point, vec3 accent) {
    const vec3 DARK = vec3(0.014, 0.022, 0.036);
    float reach = length(point.xz) / 3.4, lit = 1.0 / square(1.0 + reach * square(reach));
    solid = finish_checker(solid, point, accent);
    solid.color = mix(DARK, solid.color, lit);
    // Only a metal mirrors as little as a black cloth does.
    solid.metallic = ramp(0.2, 0.0, lit);
    solid.roughness = 1.0;
    return solid;
}

// Level bands, 25 cm wide.
Solid finish_stripes(Solid solid, vec3 point, vec3 accent) {
    solid.color = mix(solid.color, accent, filtered_pulse(2.0 * face_coordinates(point, solid.normal), 0.5).y);
    return solid;
}

// Washes of the accent on rough paper, darker where each wash dried at its edge.
Solid finish_paper(Solid solid, vec3 point, vec3 accent) {
    Grain wash = solid_grain(0.05 * point, solid.normal);
    Grain tooth = solid_grain(0.9 * point, solid.normal);
    float wet = wash.height + 0.05 * tooth.height + 0.5 * (solid.normal.y - 0.85);
    float pigment = ramp(0.0, 0.03, wet) * (0.6 + 0.4 * exp(-9.0 * max(wet, 0.0)));
    solid.color = mix(solid.color, accent, pigment) * (1.0 + 0.1 * tooth.patches);
    solid.roughness = 1.0;
    return solid;
}

#endif
