// Procedural patterns for the standard material. `point` is in metres from the mesh's origin, along its own axes.

#ifndef FRAME_FINISHES
#define FRAME_FINISHES

#include "frame/hash.glsl"
#include "frame/lighting.glsl"

const float DAMP_DARKENING = 0.55;
const float DAMP_ROUGHNESS = 0.3;

// A fragment stage measures how things change over a pixel by itself. Any other defines NO_DERIVATIVES, and sets
// `pattern_pixel`. Below, `frequency` is how fast the first argument changes with `point`.
#ifdef NO_DERIVATIVES
float pattern_pixel;
vec4 filtered_noise(vec2 uv, float frequency) { return noise_at(uv, log2(max(frequency * pattern_pixel * float(textureSize(noise_map, 0).x), 1.0))); }
vec2 change_over_pixel(vec2 value, float frequency) { return vec2(frequency * pattern_pixel); }
#else
vec4 filtered_noise(vec2 uv) { return texture(sampler2D(noise_map, anisotropic_repeat), uv); }
vec4 filtered_noise(vec2 uv, float frequency) { return filtered_noise(uv); }
vec2 change_over_pixel(vec2 value, float frequency) { return fwidth(value); }
#endif

struct Grain {
    float height;
    float patches;   // unrelated to the height
    vec3 slope;
};

// A projection with less than this share is left out.
const float LEAST_FACING = 0.02;

// Noise projected along each axis, and blended by the way the surface faces.
Grain solid_grain(vec3 point, vec3 normal, float frequency) {
    vec3 weight = normal * normal * normal * normal;
    weight = max(weight - LEAST_FACING * (weight.x + weight.y + weight.z), 0.0);
    weight /= weight.x + weight.y + weight.z;
    // Those are seen edge on, which is the slowest to filter. They read one place, as a branch would spoil derivatives.
    vec3 used = sign(weight);
    vec4 x = weight.x * filtered_noise(used.x * point.zy, frequency), y = weight.y * filtered_noise(used.y * point.xz, frequency);
    vec4 z = weight.z * filtered_noise(used.z * point.xy, frequency);
    return Grain(x.x + y.x + z.x, x.w + y.w + z.w, vec3(y.y + z.y, x.z + z.z, x.y + y.z));
}

vec3 bumped(vec3 normal, vec3 slope) { return normalize(normal - slope + normal * dot(slope, normal)); }

// The two coordinates that run along the face.
vec2 face_coordinates(vec3 point, vec3 normal) {
    vec3 facing = abs(normal);
    return facing.y >= max(facing.x, facing.z) ? point.xz : facing.x > facing.z ? point.zy : point.xy;
}

// The vector that has those coordinates.
vec3 along_face(vec2 vector, vec3 normal) {
    vec3 facing = abs(normal), padded = vec3(vector, 0.0);
    return facing.y >= max(facing.x, facing.z) ? padded.xzy : facing.x > facing.z ? padded.zyx : padded;
}

// A wave that is 1 for `duty` of each unit and 0 for the rest, averaged over the pixel.
vec2 filtered_pulse(vec2 x, float duty, float frequency) {
    vec2 width = max(change_over_pixel(x, frequency), 1e-4);
    vec2 from = x - 0.5 * width, to = x + 0.5 * width;
    return (duty * (floor(to) - floor(from)) + min(fract(to), duty) - min(fract(from), duty)) / width;
}

#ifndef NO_DERIVATIVES
Grain solid_grain(vec3 point, vec3 normal) { return solid_grain(point, normal, 0.0); }
vec2 filtered_pulse(vec2 x, float duty) { return filtered_pulse(x, duty, 0.0); }
#endif

Solid finish_plain(Solid solid, vec3 point, vec3 accent) { return solid; }

// The accent is lichen or weed, which grows on what faces up.
Solid finish_rock(Solid solid, vec3 point, vec3 accent) {
    Grain broad = solid_grain(0.13 * point * vec3(1.0, 1.9, 1.0), solid.normal, 0.16);
    Grain fine = solid_grain(0.83 * point, solid.normal, 0.83);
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
    vec4 drift = filtered_noise(0.021 * point.xz, 0.021);
    vec4 wander = filtered_noise(0.09 * point.xz, 0.09);
    vec4 grit = filtered_noise(1.7 * point.xz, 1.7);
    float phase = dot(point.xz, RIPPLE) + 14.0 * drift.x + 5.0 * wander.x;
    float strength = ramp(2.4, 0.6, change_over_pixel(vec2(phase), length(RIPPLE)).x) * ramp(-0.7, 0.4, wander.w);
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
    vec4 grain = filtered_noise(vec2(0.09, 2.2) * board, 1.0);
    float gap = 1.0 - filtered_pulse(5.0 * board, 0.95, 5.0).y;
    solid.color = mix(solid.color * (0.8 + 0.4 * plank), accent, saturate(0.3 + 0.6 * grain.x + gap));
    solid.ambient_occlusion = 1.0 - 0.7 * gap;
    return solid;
}

// Glazed squares, 25 cm wide. The accent is the grout.
Solid finish_tiles(Solid solid, vec3 point, vec3 accent) {
    vec2 grid = 4.0 * face_coordinates(point, solid.normal);
    vec2 on_tile = filtered_pulse(grid, 0.94, 4.0);
    float glaze = (to_unit(hash(uvec2(ivec2(floor(grid))))) - 0.5) * ramp(1.0, 0.3, length(change_over_pixel(grid, 4.0)));
    solid.color = mix(accent, solid.color * (1.0 + 0.22 * glaze), on_tile.x * on_tile.y);
    solid.roughness = mix(1.0, solid.roughness, on_tile.x * on_tile.y);
    return solid;
}

// Squares, 50 cm wide.
Solid finish_checker(Solid solid, vec3 point, vec3 accent) {
    vec2 odd = filtered_pulse(face_coordinates(point, solid.normal), 0.5, 1.0);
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
    solid.color = mix(solid.color, accent, filtered_pulse(2.0 * face_coordinates(point, solid.normal), 0.5, 2.0).y);
    return solid;
}

// A band that winds round y, and rises 50 cm in each turn.
Solid finish_spiral(Solid solid, vec3 point, vec3 accent) {
    float radius = max(length(point.xz), 1e-6), phase = 2.0 * point.y + atan(point.x, point.z + 1e-20) / TAU;
    // The phase jumps at the back, so the pixel's width is taken from the point.
    float width = length(change_over_pixel(vec2(point.y, point.x + point.z), 0.7)) * length(vec2(2.0, 1.0 / (TAU * radius))) + 1e-4;
    solid.color = mix(solid.color, accent, saturate(0.5 + (abs(fract(phase) - 0.5) - 0.25) / width));
    return solid;
}

// Washes of the accent on rough paper, darker where each wash dried at its edge.
Solid finish_paper(Solid solid, vec3 point, vec3 accent) {
    Grain wash = solid_grain(0.05 * point, solid.normal, 0.05);
    Grain tooth = solid_grain(0.9 * point, solid.normal, 0.9);
    float wet = wash.height + 0.05 * tooth.height + 0.5 * (solid.normal.y - 0.85);
    float pigment = ramp(0.0, 0.03, wet) * (0.6 + 0.4 * exp(-9.0 * max(wet, 0.0)));
    solid.color = mix(solid.color, accent, pigment) * (1.0 + 0.1 * tooth.patches);
    solid.roughness = 1.0;
    return solid;
}

// Boards, 14 cm wide, for a close view. Each is sawn at a slant from a trunk, whose rings and open pores are the accent.
Solid finish_oak(Solid solid, vec3 point, vec3 accent) {
    const float BOARD = 0.14, RINGS_PER_METRE = 230.0;
    vec2 face = face_coordinates(point, solid.normal);
    uint board = hash(uint(int(floor(face.y / BOARD))));
    vec3 lot = vec3(to_unit(board), to_unit(hash(board)), to_unit(hash(board + 1u)));
    vec2 along = vec2(face.x + 9.0 * lot.x, (fract(face.y / BOARD) - 0.5) * BOARD);
    vec4 sway = filtered_noise(vec2(0.5, 1.6) * along + lot.yz, 0.9), wear = filtered_noise(2.3 * face, 2.3);
    // The fibres follow the sway.
    along.y += 0.006 * sway.w;
    vec4 streaks = filtered_noise(vec2(0.7, 12.0) * along + lot.xy, 3.0), pores = filtered_noise(vec2(24.0, 210.0) * along, 40.0);
    float from_pith = length(vec2(along.y + 0.09 * (lot.y - 0.5), 0.045 + 0.035 * sin(2.1 * along.x))) + 0.007 * sway.x + 0.0009 * streaks.w;
    float year = RINGS_PER_METRE * (from_pith + 0.002 * sin(310.0 * from_pith)), sharp = ramp(0.6, 0.2, change_over_pixel(vec2(year), RINGS_PER_METRE).x);
    float ring = mix(0.3, ramp(0.0, 0.12, fract(year)) * ramp(0.75, 0.1, fract(year)), sharp);
    float pore = ramp(0.3, 0.7, pores.x + 0.7 * ring + 0.2 * streaks.x - 0.1), gap = 1.0 - filtered_pulse(face / BOARD, 0.992, 1.0 / BOARD).y;
    // Weather bleaches it in streaks, splits it along the fibres and leaves specks.
    vec4 fibres = filtered_noise(vec2(2.5, 47.0) * along + lot.zx, 11.0), grit = filtered_noise(23.0 * face, 23.0);
    float bleach = ramp(-0.5, 0.6, wear.w + 0.7 * streaks.w + 0.5 * fibres.w), speck = ramp(0.62, 0.8, grit.x + 0.3 * wear.x);
    float split = ramp(0.42, 0.6, 0.55 * fibres.x - 0.6 * streaks.x + 0.12 * pores.x);
    vec3 timber = solid.color * exp(0.4 * lot.z - 0.2 + 0.45 * wear.x + 0.3 * streaks.x - 0.4 * fibres.x + 0.4 * pores.w + 0.2 * grit.w);
    timber = mix(timber, vec3(1.3 * max_component(timber)) * vec3(0.9, 0.8, 0.68), 0.6 * bleach);
    gap = max(gap, split);
    solid.color = mix(timber, accent, saturate(0.3 * ring + 0.5 * pore + 0.7 * speck)) * (1.0 - 0.9 * gap);
    solid.roughness = saturate(solid.roughness * (1.0 + 0.15 * streaks.x + 0.3 * bleach) + gap);
    solid.ambient_occlusion = 1.0 - max(0.5 * pore, 0.9 * gap);
    vec2 slope = vec2(0.02, 0.07) * pores.yz + vec2(0.0, 0.03) * streaks.yz + vec2(0.0, 0.06) * fibres.yz + 0.02 * grit.yz;
    solid.normal = bumped(solid.normal, along_face(slope, solid.normal));
    return solid;
}

// Bedded rock, with flakes and grit down to the pixel. The accent is lichen, in spots on what faces up.
Solid finish_stone(Solid solid, vec3 point, vec3 accent) {
    Grain broad = solid_grain(0.17 * point * vec3(1.0, 2.6, 1.0), solid.normal, 0.24), fine = solid_grain(1.3 * point, solid.normal, 1.3);
    vec4 beds = filtered_noise(vec2(0.012 * (point.x + point.z), 0.55 * (point.y + 0.17 * point.x) + 0.012 * broad.patches), 0.55);
    // Flakes are terraces of the broad noise: level, with a short steep riser.
    float terrace = 3.5 * (broad.height + 0.1 * fine.height), riser = ramp(0.22, 0.06, abs(fract(terrace) - 0.5)), steep = 1.0 - abs(solid.normal.y);
    float lichen = ramp(0.42, 0.56, 0.6 * broad.patches + 0.55 * fine.patches + 0.35 * (solid.normal.y - 0.4));
    solid.color *= (1.0 + 0.2 * broad.height + 0.3 * fine.height + 0.3 * steep * beds.x) * (1.0 + (beds.w + broad.patches) * vec3(0.1, 0.01, -0.11));
    solid.color = max(mix(solid.color * (1.0 - 0.18 * riser), accent * (1.0 + 0.5 * fine.height), 0.7 * lichen), 0.0);
    solid.ambient_occlusion = saturate(0.92 + 0.25 * fine.height - 0.2 * riser);
    solid.normal = bumped(solid.normal, (0.04 + 0.42 * riser) * broad.slope + 0.17 * fine.slope + vec3(0.0, 0.22 * steep * beds.z, 0.0));
    return solid;
}

// Condensation on a cold glass. It keeps the roughness from 25 cm to 1 m over the origin, but for where drops have run
// down, and polishes the rest.
Solid finish_mist(Solid solid, vec3 point, vec3 accent) {
    const float VEIL = 0.06;
    Grain patches = solid_grain(0.3 * point, solid.normal, 0.3), runs = solid_grain(point * vec3(0.9, 0.035, 0.9), solid.normal, 0.9);
    float cold = ramp(1.0, 0.7, point.y + 0.2 * patches.height) * ramp(0.2, 0.4, point.y + 0.15 * patches.patches);
    float mist = cold * ramp(0.26, 0.2, runs.height + 0.15 * patches.height) * saturate(0.75 + 0.9 * patches.patches);
    solid.roughness *= mist;
    // Glass lets nothing through its metallic share, and most of so small a share is matt.
    solid.metallic = max(solid.metallic, VEIL * mist);
    return solid;
}

// Painted plates, 4 by 1.25 m, which have sunk between their frames. The accent is rust, which runs down from the seams.
Solid finish_steel(Solid solid, vec3 point, vec3 accent) {
    const float FRAMES = TAU / 0.8;   // radians per metre
    vec2 face = face_coordinates(point, solid.normal);
    float stagger = 0.37 * floor(0.8 * face.y);
    vec2 plates = vec2(0.25 * face.x + stagger, 0.8 * face.y);
    vec2 on_plate = vec2(filtered_pulse(0.25 * face + stagger, 0.992, 0.25).x, filtered_pulse(plates, 0.975, 0.8).y);
    vec4 wear = filtered_noise(0.06 * face, 0.06), runs = filtered_noise(vec2(0.33, 0.012) * face, 0.2), chips = filtered_noise(vec2(0.7, 1.1) * face, 0.9);
    float seam = 1.0 - on_plate.x * on_plate.y, under_seam = fract(plates.y), coat = to_unit(hash(uvec2(ivec2(floor(plates)))));
    float rust = max(0.8 * ramp(0.05, 0.7, runs.x + 0.6 * wear.x + 0.25 * under_seam - 0.1), 0.8 * ramp(0.55, 0.9, chips.x + 0.4 * wear.w + 0.3 * seam));
    solid.color = mix(solid.color * (0.8 + 0.16 * coat + 0.25 * wear.w + 0.2 * runs.w), accent * (1.0 + 0.6 * chips.w), rust) * (1.0 - 0.45 * seam);
    solid.roughness = mix(solid.roughness, 0.8, rust);
    float sunken = 0.045 * ramp(2.4, 0.8, change_over_pixel(FRAMES * face, FRAMES).x) * (1.0 + wear.x);
    solid.normal = bumped(solid.normal, along_face(sunken * vec2(sin(FRAMES * face.x), sin(TAU * plates.y)) + 0.02 * wear.yz, solid.normal));
    return solid;
}

// Patterns follow a mesh's own axes, so that they stay on it as it turns.
mat3 pattern_axes(mat3 placed) {
    vec3 x = normalize_or(placed[0], vec3(1.0, 0.0, 0.0)), z = normalize_or(placed[2], vec3(0.0, 0.0, 1.0));
    return mat3(x, normalize_or(placed[1], cross(z, x)), z);
}

Solid in_axes(Solid solid, mat3 axes) {
    solid.normal = normalize_or(solid.normal * axes, solid.normal);
    return solid;
}

// Takes back a solid that was `plain` in those axes. Only the change of its normal is turned, as they may be skew.
Solid out_of_axes(Solid finished, Solid plain, vec3 normal, mat3 axes) {
    finished.normal = normalize_or(normal + axes * (finished.normal - plain.normal), normal);
    return finished;
}

// Darkest in a ragged band along the line. Lower down, whatever made it damp covers it and takes the gloss away.
// `offset` is from the mesh's origin, and `line` a height over that.
Solid dampen(Solid solid, vec3 offset, float line) {
    float above = offset.y - line + 0.1 * noise_at(0.11 * offset.xz, 1.0).x;
    float damp = ramp(0.05, -0.1, above);
    float band = damp * ramp(-0.9, -0.25, above);
    solid.color *= mix(1.0, DAMP_DARKENING, 0.3 * damp + 0.7 * band);
    solid.roughness = mix(solid.roughness, min(solid.roughness, DAMP_ROUGHNESS), band * ramp(-0.4, -0.2, above));
    return solid;
}

// Turns a normal to one from a map. Two `steps` along the surface, with their `uv_steps`, stand in for tangents.
vec3 tilted(vec3 normal, vec3 local, mat2x3 steps, mat2 uv_steps) {
    float handedness = sign(determinant(uv_steps));
    vec3 right = normalize_or(steps[0] * uv_steps[1].y - steps[1] * uv_steps[0].y, vec3(0.0));
    vec3 down = normalize_or(steps[1] * uv_steps[0].x - steps[0] * uv_steps[1].x, vec3(0.0));
    return normalize_or(handedness * (local.x * right - local.y * down) + local.z * normal, normal);
}

#endif
