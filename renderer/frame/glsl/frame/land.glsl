// A land's sand, grass, rock and snow, placed by height, slope and wetness. It needs NO_DERIVATIVES, as it branches.

#ifndef FRAME_LAND
#define FRAME_LAND

#include "frame/finishes.glsl"

const int SAND = 0, GRASS = 1, ROCK = 2, SNOW = 3;
const vec3 UPRIGHT = vec3(0.0, 1.0, 0.0);

struct Layer {
    vec3 color;
    float tile;    // the width of its map in metres, or 0 for none
    vec3 accent;
    float limit;   // for sand, the height of the shore; for grass and snow, where they start; for rock, the normal's y
};

// The includer gives these. `width` is how much of `uv` a pixel covers.
Layer layer_of(int number);
vec3 layer_map(int number, vec2 uv, float width);

// What a river has done to a point.
struct Marks {
    float carving;   // from 0 to 1: how far the survey no longer holds
    float rise;      // metres over the water
    float inland;    // metres from its edge
    float nearness;  // 1 at the edge, and 0 from a few widths away
};

vec4 turned_noise(vec3 point, float frequency, float angle) {
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec4 noise = filtered_noise(frequency * (turn * point.xz), frequency);
    return vec4(noise.x, noise.yz * turn, noise.w);
}

// Noise over the level. It is the sum of two whose tiles never line up, so that neither's show.
vec4 level_noise(vec3 point, float frequency, float angle) {
    return 0.7 * (turned_noise(point, frequency, angle) + turned_noise(point, 0.73 * frequency, angle + 1.0));
}

// The same, on a slope too.
Grain mottling(vec3 point, vec3 normal, float frequency) {
    const mat3 TURN = mat3(0.8, 0.0, 0.6, 0.0, 1.0, 0.0, -0.6, 0.0, 0.8);
    Grain first = solid_grain(frequency * point, normal, frequency), second = solid_grain(0.73 * frequency * (TURN * point), TURN * normal, 0.73 * frequency);
    return Grain(0.7 * (first.height + second.height), 0.7 * (first.patches + second.patches), 0.7 * (first.slope + second.slope * TURN));
}

// A map from above, or on a steep face from the side. `patches` blends two sizes of it, which hides its tiles.
vec3 mapped_layer(int number, vec3 point, vec3 normal, float patches) {
    float tile = layer_of(number).tile;
    if (tile == 0.0) return vec3(1.0);
    vec3 weights = max(normal * normal - 0.2, 0.0), sum = vec3(0.0);
    mat3x2 planes = mat3x2(point.z, -point.y, point.xz, point.x, -point.y) / tile;
    float share = ramp(-0.1, 0.1, patches), width = pattern_pixel / tile;
    for (int axis = 0; axis < 3; axis++) {
        if (weights[axis] > 0.0 && share < 1.0) sum += weights[axis] * (1.0 - share) * layer_map(number, planes[axis], width);
        if (weights[axis] > 0.0 && share > 0.0) sum += weights[axis] * share * layer_map(number, 0.83 * planes[axis] + 0.37, width);
    }
    return sum / (weights.x + weights.y + weights.z);
}

// The accent is dry grass, which takes over where there is little `moisture`.
Solid grass_on(Solid solid, vec3 point, vec4 broad, vec4 middle, Grain tufts, float moisture) {
    Layer layer = layer_of(GRASS);
    // From afar, all that would be left of the blades is their tiles.
    float nearness = ramp(0.16, 0.02, pattern_pixel);
    Grain blades = Grain(0.0, 0.0, vec3(0.0));
    if (nearness > 0.0) blades = mottling(point + 0.11 * vec3(tufts.patches, 0.0, tufts.height), solid.normal, 1.1);
    blades = Grain(nearness * blades.height, 0.0, nearness * blades.slope);
    float dryness = ramp(0.55, -0.65, moisture + 0.7 * broad.w + 0.55 * middle.w + 0.25 * tufts.patches);
    float scrub = ramp(0.3, 0.5, 0.6 * middle.x + 0.5 * tufts.height - 0.5 * broad.x + 0.15 * moisture);
    solid.color = mix(layer.color, layer.accent, dryness) * mix(vec3(1.0), vec3(0.5, 0.62, 0.5), scrub);
    solid.color *= exp(0.3 * middle.x + (0.4 - 0.12 * nearness) * tufts.height + 0.55 * blades.height);
    solid.ambient_occlusion = saturate(0.88 + 0.3 * tufts.height + 0.3 * blades.height);
    solid.normal = bumped(solid.normal, 0.07 * vec3(middle.y, 0.0, middle.z) + (0.12 + 0.2 * scrub) * tufts.slope + 0.22 * blades.slope);
    return solid;
}

// One of the blocks that joints and dipping beds cut a rock into.
struct Block {
    vec3 lot;     // its own, from -1 to 1
    float joint;  // 1 in the crack round it
};

// `size` is in metres. Blocks fade as they shrink to a pixel.
Block block_at(vec3 point, float size) {
    const mat3 BEDDING = mat3(0.8, 0.21, -0.55, -0.09, 0.62, 0.12, 0.6, -0.13, 0.8);
    vec3 place = BEDDING * point / size;
    // Each bed has its own joints, and each row of those its own cross joints.
    place.x += 7.0 * to_unit(hash(uint(int(floor(place.y)))));
    place.z += 7.0 * to_unit(hash(uvec2(ivec2(floor(place.xy)))));
    vec4 lots = unpackUnorm4x8(hash(uvec3(ivec3(floor(place)))));
    float pixel = pattern_pixel / size, shown = ramp(0.6, 0.2, pixel), crack = 0.035 * square(lots.w);
    float inset = 0.5 - max_component(abs(fract(place) - 0.5));
    return Block(shown * (2.0 * lots.xyz - 1.0), shown * ramp(crack + pixel, 0.0, inset) * crack / (crack + 0.5 * pixel + 1e-6));
}

// Crags, broken into blocks and stained by rain, with the beds and flakes of stone on them.
Solid rock_on(Solid solid, vec3 point, Grain tufts) {
    const float SCALE = 2.2;
    Layer layer = layer_of(ROCK);
    Grain crags = solid_grain(0.017 * point * vec3(1.0, 0.6, 1.0), solid.normal, 0.017);
    vec3 warped = point + 3.0 * vec3(crags.height, crags.patches, -crags.height) + 0.35 * vec3(tufts.height, tufts.patches, tufts.height);
    Block large = block_at(warped, 4.3), small = block_at(warped.zyx + 3.0 * large.lot, 1.3);
    float stain = ramp(0.0, 0.6, filtered_noise(vec2(0.09 * (point.x + 0.7 * point.z), 0.008 * point.y), 0.09).x + 0.4 * crags.patches);
    float joint = max(large.joint, 0.6 * small.joint) * ramp(-0.35, 0.25, tufts.patches);
    solid.color = layer.color * exp(0.6 * crags.height + 0.2 * large.lot.x + 0.12 * small.lot.y - 0.55 * stain - 1.2 * joint);
    pattern_pixel /= SCALE;
    solid = finish_stone(solid, point / SCALE + large.lot, layer.accent);
    pattern_pixel *= SCALE;
    solid.ambient_occlusion *= 1.0 - 0.6 * joint;
    solid.normal = bumped(solid.normal, 0.25 * crags.slope + 0.42 * large.lot + 0.26 * small.lot);
    return solid;
}

// The pebbles of a river's bed, in the colours of the rock and the sand.
Solid gravel_on(Solid solid, vec3 point, vec4 middle) {
    vec4 stones = level_noise(point, 0.47, 1.1), grit = turned_noise(point, 1.9, 2.6);
    float gap = ramp(0.16, 0.0, min(abs(stones.x), abs(stones.w)));
    solid.color = mix(layer_of(ROCK).color, layer_of(SAND).accent, saturate(0.35 + 0.7 * middle.x + 0.8 * grit.w));
    solid.color *= exp(0.7 * stones.w + 0.4 * grit.x - 0.4 * gap);
    solid.ambient_occlusion = 1.0 - 0.3 * gap;
    vec2 slope = 0.3 * sign(stones.x) * stones.yz + 0.15 * grit.yz;
    solid.normal = bumped(solid.normal, vec3(slope.x, 0.0, slope.y));
    return solid;
}

// Adds a layer under those so far. It takes `share` of what they have `left`.
void underlay(inout Solid sum, inout float left, float share, Solid layer, vec3 map) {
    sum.color += left * share * layer.color * map;
    sum.normal += left * share * layer.normal;
    sum.ambient_occlusion += left * share * layer.ambient_occlusion;
    left *= 1.0 - share;
}

// `survey` is a texel of the land's map.
Solid finish_land(Solid solid, vec3 point, vec4 survey, Marks marks) {
    vec4 signed = (255.0 * survey - 128.0) / 127.0;
    vec3 surveyed = vec3(signed.x, sqrt(max(1.0 - dot(signed.xy, signed.xy), 1e-4)), signed.y);
    solid.normal = normalize(mix(surveyed, solid.normal, marks.carving));
    vec2 hollow = signed.zw * (1.0 - 0.7 * marks.carving);

    vec4 broad = turned_noise(point, 0.0043, 0.7), middle = level_noise(point, 0.031, 3.6);
    Grain tufts = mottling(point, solid.normal, 0.17);
    float ragged = 0.6 * middle.x + 0.5 * tufts.height, shore = layer_of(SAND).limit, beach = max(layer_of(GRASS).limit - shore, 1e-3);
    float bareness = layer_of(ROCK).limit - solid.normal.y + 0.09 * ragged + 0.07 * broad.w - 0.07 * hollow.x;
    float rock = ramp(-0.012, 0.012, bareness);
    float snow = ramp(-0.03, 0.03, (point.y - layer_of(SNOW).limit) / max(abs(layer_of(SNOW).limit), 1.0) + 0.15 * (broad.x + ragged + hollow.x) - 2.0 * max(bareness, 0.0));
    float sand = ramp(1.08, 0.92, (point.y - shore) / beach + 0.7 * ragged + 0.6 * broad.x + 0.5 * marks.nearness * step(shore + 0.3 * beach, point.y));
    float gravel = ramp(0.3, 0.2, max(marks.rise, 0.25 * marks.inland) + 0.35 * ragged) * ramp(0.0, 0.6, (point.y - marks.rise - shore) / beach + 0.3 * ragged);

    Solid sum = Solid(vec3(0.0), vec3(0.0), solid.roughness, 0.0, 0.0), plain = solid;
    float left = 1.0, patches = middle.w + 0.3 * tufts.patches;
    if (snow > 0.0) {
        plain.color = mix(layer_of(SNOW).color, layer_of(SNOW).accent, saturate(0.3 + ragged));
        underlay(sum, left, snow, plain, mapped_layer(SNOW, point, solid.normal, patches));
    }
    if (left * rock > 0.0) underlay(sum, left, rock, rock_on(solid, point, tufts), mapped_layer(ROCK, point, solid.normal, patches));
    if (left * gravel > 0.0) underlay(sum, left, gravel, gravel_on(solid, point, middle), mapped_layer(SAND, point, solid.normal, patches));
    if (left * sand > 0.0) {
        plain.color = layer_of(SAND).color;
        Solid rippled = finish_sand(plain, point, layer_of(SAND).accent);
        // Ripples hold only on the level.
        rippled.normal = mix(bumped(plain.normal, 0.05 * tufts.slope), rippled.normal, 0.15 + 0.6 * ramp(0.985, 0.998, plain.normal.y));
        rippled.color *= exp(0.14 * tufts.patches + 0.12 * middle.w - 0.05);
        underlay(sum, left, sand, rippled, mapped_layer(SAND, point, solid.normal, patches));
    }
    float moisture = 0.5 * hollow.x + 0.6 * hollow.y + 0.6 * marks.nearness - 0.6 * ramp(-0.12, 0.0, bareness) - 0.6 * ramp(2.5, 1.0, (point.y - shore) / beach);
    if (left > 0.0) underlay(sum, left, 1.0, grass_on(solid, point, broad, middle, tufts, moisture), mapped_layer(GRASS, point, solid.normal, patches));
    sum.normal = normalize_or(sum.normal, UPRIGHT);
    sum.ambient_occlusion *= 1.0 - 0.25 * saturate(hollow.x);

    // The nearer water wets it: the sea's swash, or a river, whose spray reaches higher on rock.
    float over_river = max(marks.rise / (1.0 + 3.0 * rock), 0.3 * (marks.inland - 0.5)) - 0.12;
    return dampen(sum, vec3(point.x, min(point.y - shore - 0.22 * min(beach, 2.0), over_river), point.z), 0.0);
}

#endif
