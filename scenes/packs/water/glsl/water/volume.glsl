// The space that a body of water fills, and how much of a ray lies in it.
//
// It is a box under the surface. With COLUMNS a map carves an outline or a river's course from that, and with MASKED
// the masks are taken out.

#ifndef WATER_VOLUME
#define WATER_VOLUME

#include "water/mask.glsl"

const int COLUMN_STEPS = 48;
const int MASK_STEPS = 16;

layout(set = 1, binding = 18) uniform Volume {
    vec3 least;   // the corners of the box, whose top is the highest calm level
    vec3 most;
} volume;
// Over the box: the water's top and bottom as shares of its height, and 1 where there is water.
layout(set = 1, binding = 19) uniform texture2D column_map;

// The part of a segment that is in the unit cube, as shares of its length, and no more than `part`.
vec2 clip_to_cube(vec3 from, vec3 to, vec2 part) {
    vec3 run = to - from;
    run = mix(run, vec3(1e-20), lessThan(abs(run), vec3(1e-20)));
    vec3 first = -from / run, second = (1.0 - from) / run;
    part = vec2(max(part.x, max_component(min(first, second))), min(part.y, min_component(max(first, second))));
    return part.x < part.y ? part : vec2(0.0);
}

// 1 in the water and 0 outside, for a point over the box. The surface is `rise` above the calm level.
float column_wetness(vec3 position, float rise) {
#ifdef COLUMNS
    vec3 size = volume.most - volume.least, local = (position - volume.least) / size;
    vec3 column = textureLod(sampler2D(column_map, linear_clamp), local.xz, 0.0).xyz;
    vec2 span = column.xy / max(column.z, 1e-4);
    return local.y - rise / size.y <= span.x && local.y >= span.y ? column.z : 0.0;
#else
    return 1.0;
#endif
}

// Whether a point is in the water, if that reaches `rise` above its calm level.
bool is_wet(vec3 position, float rise) {
    bool is_in_box = all(greaterThanEqual(position, volume.least)) && all(lessThanEqual(position, volume.most + vec3(0.0, rise, 0.0)));
#ifdef MASKED
    is_in_box = is_in_box && !is_masked(position);
#endif
    return is_in_box && column_wetness(position, rise) > 0.5;
}

// The same for a point of a solid that is seen from `from`. The solid may be the water's very floor or wall.
bool is_wetted(vec3 from, vec3 position, float rise) {
    float slack = 2.0 * pixel_size_at(max(depth_of(position), view.near));
    return is_wet(position + slack * normalize_or(from - position, vec3(0.0)), rise);
}

// The share of a segment that is in the water.
float wet_share(vec3 from, vec3 to, float rise) {
    vec3 top = volume.most + vec3(0.0, rise, 0.0), size = top - volume.least;
    if (size.y <= 0.0) return 0.0;
    // Heights are measured down from the top, where they must be exact.
    vec2 part = clip_to_cube((top - from) / size, (top - to) / size, vec2(0.0, 1.0));
    float share = part.y - part.x;
    if (share == 0.0) return 0.0;
#ifdef COLUMNS
    float wet = 0.0;
    for (int step = 0; step < COLUMN_STEPS; step++) {
        wet += column_wetness(mix(from, to, mix(part.x, part.y, (float(step) + 0.5) / float(COLUMN_STEPS))), rise);
    }
    share *= wet / float(COLUMN_STEPS);
#endif
#ifdef MASKED
    for (int index = 0; index < mask_count; index++) {
        vec2 inside = clip_to_cube((to_box[index] * vec4(from, 1.0)).xyz, (to_box[index] * vec4(to, 1.0)).xyz, part);
        float stride = (inside.y - inside.x) / float(MASK_STEPS);
        for (int step = 0; step < MASK_STEPS && stride > 0.0; step++) {
            vec3 point = mix(from, to, inside.x + (float(step) + 0.5) * stride);
            bool is_newly_dry = is_in_masks(point, index, index + 1) && !is_in_masks(point, 0, index);
            if (is_newly_dry) share -= stride * column_wetness(point, rise);
        }
    }
#endif
    return max(share, 0.0);
}

#endif
