// A ray's way to the skin. It leaps from brick to brick, and takes Newton's steps within the box that holds each one's
// surface. A walk can be paused, and within it lengths are in voxels.

#ifndef SKIN_WALK
#define SKIN_WALK

#include "orbs/ray.glsl"
#include "skin/atlas.glsl"
#include "skin/summary.glsl"

// The field slopes up to any body from about this far, so a step this long cannot pass one by.
const float LONGEST_STEP = 1.5;
// Newton's next step after one this short would be below the filter's precision.
const float CLOSE_ENOUGH = 0.06;

// The brick that is being searched, or where the last crossing was found.
Brick latest_brick = Brick(vec3(0.0), vec3(-1.0));

// A search of one box. It is over when `t` is past `end`.
struct Search {
    float t;
    float end;
    float before;   // the farthest distance that is known to be on the ray's own side
    float beyond;   // the nearest that is known not to be, or MISS
};

struct Walk {
    Ray ray;        // from `start` on: small distances keep their precision, however far away it began
    float start;
    float t;        // where the next brick begins
    float end;
    uint key;       // of the page that it is in
    uint slot;
    bool inside;
    bool has_been_clear;
    Search search;
};

vec2 through_summary(Ray ray, int box) {
    if (summary.boxes[box] == 0u) return vec2(MISS, 0.0);
    vec3 most = vec3(ivec3(summary.boxes[box], summary.boxes[box + 1], summary.boxes[box + 2]) - BOX_BIAS);
    vec3 least = vec3(BOX_BIAS - ivec3(summary.boxes[box + 3], summary.boxes[box + 4], summary.boxes[box + 5]));
    vec2 span = max(through_box(ray, 1.0 / ray.direction, least, most), 0.0);
    return span.x < span.y ? span : vec2(MISS, 0.0);
}

// `ray` and `farthest` are in metres.
Walk begin_walk(Ray ray, bool inside, float farthest) {
    ray = Ray(ray.origin * inverse_voxel, mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20))));
    vec2 bulk = through_summary(ray, BULK), strays = through_summary(ray, STRAYS);
    float end = min(max(bulk.y, strays.y), inside ? MISS : farthest * inverse_voxel);
    float start = min(min(bulk.x, strays.x), end);
    return Walk(Ray(point_on(ray, start), ray.direction), start, 0.0, end - start, 0u, NONE, inside, start > 0.0, Search(MISS, 0.0, 0.0, MISS));
}

// How many times a brick's side can be doubled, and hold no surface, round a page that does not exist.
int leap_from_missing(ivec3 page) {
    int tiers = 0;
    for (; tiers < TIERS; tiers++) {
        uint bit = block_bit(tiers + 1, page);
        if ((summary.blocks[bit >> 5u] & (1u << (bit & 31u))) != 0u) break;
    }
    return 3 + 2 * tiers;
}

// Moves on past one brick, or more if they are empty, and starts a search if the ray meets a surface's box there.
void leap(inout Walk walk) {
    vec3 is_rising = step(0.0, walk.ray.direction), point = point_on(walk.ray, walk.t);
    float from = walk.t, doubt = 1e-3 + 4e-7 * (max_component(abs(point)) + from);
    vec3 origin = 8.0 * floor((point + doubt * (2.0 * is_rising - 1.0)) / 8.0);
    ivec3 place = ivec3(origin) >> 3;
    if (key_of(place >> 3) != walk.key) {
        walk.key = key_of(place >> 3);
        walk.slot = find_page(place >> 3);
    }
    Entry entry = Entry(0u, 0u);
    if (walk.slot != NONE) entry = entries[CUBE * walk.slot + index_in_cube(place)];
    int doublings = walk.slot == NONE ? leap_from_missing(place >> 3) : int(entry.shape >> LEAP_SHIFT);
    vec3 walls = (vec3(place >> doublings) + is_rising) * float(8 << doublings);
    walk.t = max(min_component((walls - walk.ray.origin) / walk.ray.direction), from + doubt);
    if ((entry.shape & BOX) == 0u) return;

    latest_brick = Brick(origin, vec3(three_bytes(entry.brick)));
    // A ray that runs along a wall may be in doubt of this brick all the way through it.
    vec2 span = through_box(walk.ray, 1.0 / walk.ray.direction, origin + (vec3(least_of(entry.shape)) - 2.0 * doubt), origin + (vec3(most_of(entry.shape)) + 2.0 * doubt));
    walk.search = Search(max(span.x, from), span.y, max(span.x, from), MISS);
}

// Looks at the field once, and returns whether `search.t` is now the crossing. A ray may start a rounding error on the
// wrong side. Until it has been on its own, only heading away from that counts as crossing.
bool step_on(inout Search search, Ray ray, bool inside, inout bool has_been_clear) {
    vec4 field = (inside ? -1.0 : 1.0) * field_in(latest_brick, point_on(ray, search.t));
    float t = search.t, slope = dot(field.xyz, ray.direction), newton = slope > 1e-6 ? -field.w / slope : MISS;
    has_been_clear = has_been_clear || field.w <= 0.0;
    if (field.w > 0.0 && (has_been_clear || slope > 0.0)) search.beyond = t;
    else search.before = t;

    search.t = t + newton;
    if (abs(newton) < CLOSE_ENOUGH) return true;
    if (search.beyond < MISS) {
        if (search.t <= search.before || search.t >= search.beyond) search.t = 0.5 * (search.before + search.beyond);
        return search.beyond - search.before < 0.1 * CLOSE_ENOUGH + 4e-7 * t;
    }
    // The box's far side needs a look of its own, unless the surface is plainly not that near.
    float clear = min(newton, LONGEST_STEP);
    bool is_done = t >= search.end || (field.w < -1.0 && t + 0.5 * clear > search.end);
    search.t = is_done ? MISS : min(t + clear, search.end);
    return false;
}

// The distance to the surface in metres, or MISS, or UNDER_WAY after `steps`. One loop has both kinds of step, so that
// no ray waits for its neighbours to finish the other kind.
float advance(inout Walk walk, int steps, inout Effort effort) {
    for (int left = steps; left > 0; left--) {
        effort.steps++;
        if (walk.search.t > walk.search.end) {
            if (walk.t >= walk.end) return MISS;
            leap(walk);
        }
        if (walk.search.t > walk.search.end) continue;
        if (step_on(walk.search, walk.ray, walk.inside, walk.has_been_clear)) return voxel * (walk.start + max(walk.search.t, 0.0));
    }
    return UNDER_WAY;
}

// The same, for a path: it may go any distance, and nobody counts its steps.
Walk begin_walk(Ray ray, bool inside) { return begin_walk(ray, inside, MISS); }
float advance(inout Walk walk, int steps) {
    Effort effort = NO_EFFORT;
    return advance(walk, steps, effort);
}

#endif
