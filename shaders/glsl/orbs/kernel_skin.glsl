// The skin. A ray leaps from brick to brick, and takes Newton's steps within the box that holds each one's surface.
// Between `first_crossing` and its helpers, lengths are in voxels.

#include "orbs/ray.glsl"
#include "orbs/spot.glsl"
#include "skin/atlas.glsl"
#include "skin/summary.glsl"

const int MAX_BOXES = 1024;
const int MAX_LEAPS = 1024;
const int MAX_STEPS_IN_BOX = 40;
// No two bodies are closer, so a step this long cannot leap from the slope of one over another.
const float LONGEST_STEP = 1.0;
// Newton's next step after one this short would be below the filter's precision.
const float CLOSE_ENOUGH = 0.04;

// Where the last crossing was found.
Brick latest_brick = Brick(vec3(0.0), vec3(-1.0));

struct Walk {
    Ray ray;
    vec3 inverse_direction;
    float t;
    vec2 now;     // the distances into and out of the summary's box that it is in
    vec2 later;   // and the same for the other
    ivec3 page;
    uint slot;
};

vec2 through_box(Walk walk, vec3 least, vec3 most) {
    vec3 to_least = (least - walk.ray.origin) * walk.inverse_direction, to_most = (most - walk.ray.origin) * walk.inverse_direction;
    return vec2(max_component(min(to_least, to_most)), min_component(max(to_least, to_most)));
}

vec2 through_summary(Walk walk, int box) {
    vec3 most = vec3(ivec3(summary.boxes[box], summary.boxes[box + 1], summary.boxes[box + 2]) - BOX_BIAS);
    vec3 least = vec3(BOX_BIAS - ivec3(summary.boxes[box + 3], summary.boxes[box + 4], summary.boxes[box + 5]));
    vec2 span = max(through_box(walk, least, most), 0.0);
    return least.x < most.x && span.x < span.y ? span : vec2(MISS);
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

// Moves on past the next brick whose surface's box the ray meets, and gives the distances into and out of that box.
bool next_box(inout Walk walk, out vec2 span) {
    vec3 heading = sign(walk.inverse_direction);
    for (int leaps = 0; leaps < MAX_LEAPS; leaps++) {
        if (walk.t >= walk.now.y) {
            if (walk.later.x == MISS) return false;
            walk.t = max(walk.t, walk.later.x);
            walk.now = walk.later;
            walk.later = vec2(MISS);
        }
        steps_taken++;
        vec3 point = point_on(walk.ray, walk.t);
        float from = walk.t, doubt = 1e-3 + 4e-7 * (max_component(abs(point)) + from);
        ivec3 place = ivec3(floor((point + doubt * heading) / 8.0));
        if (place >> 3 != walk.page) {
            walk.page = place >> 3;
            walk.slot = find_page(walk.page);
        }
        Entry entry = Entry(0u, 0u);
        if (walk.slot != NONE) entry = entries[CUBE * walk.slot + index_in_cube(place)];
        int leap = walk.slot == NONE ? leap_from_missing(walk.page) : int(entry.shape >> LEAP_SHIFT);
        vec3 walls = 8.0 * vec3(((place >> leap) + ivec3(max(heading, 0.0))) << leap);
        walk.t = max(min_component((walls - walk.ray.origin) * walk.inverse_direction), from + doubt);
        if ((entry.shape & SLICES) == 0u) continue;

        span = through_box(walk, vec3(8 * place + least_of(entry.shape)), vec3(8 * place + most_of(entry.shape)));
        span.x = max(span.x, from);
        if (span.x > span.y) continue;
        latest_brick = brick_at(place, entry);
        return true;
    }
    ran_out_of_steps = true;
    return false;
}

// `side` is -1 in the liquid. A ray may start a rounding error on the wrong side, so until it has been on its own,
// only heading away from that counts as crossing.
float crossing_in_box(Ray ray, vec2 span, float side, inout bool has_been_clear) {
    float t = span.x, before = span.x, beyond = MISS;
    for (int steps = 0; steps < MAX_STEPS_IN_BOX; steps++) {
        steps_taken++;
        vec4 field = side * field_in(latest_brick, point_on(ray, t));
        float slope = dot(field.xyz, ray.direction);
        has_been_clear = has_been_clear || field.w <= 0.0;
        if (field.w > 0.0 && (has_been_clear || slope > 0.0)) beyond = t;
        else before = t;

        float newton = slope > 1e-6 ? -field.w / slope : MISS;
        if (abs(newton) < CLOSE_ENOUGH) return max(t + newton, 0.0);
        if (beyond - before < 0.1 * CLOSE_ENOUGH) return beyond;
        if (beyond < MISS) t = t + newton > before && t + newton < beyond ? t + newton : 0.5 * (before + beyond);
        else if (t < span.y) t = min(t + min(newton, LONGEST_STEP), span.y);
        else break;
    }
    return beyond;
}

float first_crossing(Ray ray, bool inside) {
    vec3 inverse_direction = 1.0 / mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20)));
    Walk walk = Walk(Ray(ray.origin * inverse_voxel, ray.direction), inverse_direction, 0.0, vec2(0.0), vec2(0.0), ivec3(BOX_BIAS), NONE);
    vec2 bulk = through_summary(walk, BULK), strays = through_summary(walk, STRAYS);
    float start = min(bulk.x, strays.x);
    if (start == MISS) return MISS;

    // Small distances keep their precision, however far away the ray began.
    walk.ray.origin = point_on(walk.ray, start);
    walk.now = (bulk.x <= strays.x ? bulk : strays) - start;
    walk.later = (bulk.x <= strays.x ? strays : bulk) - start;
    float limit = inside ? MISS : farthest_expected * inverse_voxel - start;
    bool has_been_clear = start > 0.0;
    vec2 span;
    for (int boxes = 0; boxes < MAX_BOXES; boxes++) {
        if (walk.t > limit || !next_box(walk, span)) return MISS;
        float t = crossing_in_box(walk.ray, span, inside ? -1.0 : 1.0, has_been_clear);
        if (t < MISS) return voxel * (start + t);
    }
    ran_out_of_steps = true;
    return MISS;
}

// A point may be a rounding error beyond the brick whose surface it is on.
void find_latest_brick(vec3 point) {
    for (int corner = 0; corner < 8 && latest_brick.shelf.x < 0.0; corner++) {
        ivec3 place = ivec3(floor((point + CLOSE_ENOUGH * (2.0 * vec3(ivec3(corner, corner >> 1, corner >> 2) & 1) - 1.0)) / 8.0));
        Entry entry = find_entry(place);
        if ((entry.shape & SLICES) != 0u) latest_brick = brick_at(place, entry);
    }
}

Spot spot_at(vec3 point) {
    point *= inverse_voxel;
    find_latest_brick(point);
    vec4 field = field_in(latest_brick, point);
    return Spot(normalize_or(-field.xyz, vec3(0.0, 1.0, 0.0)), field.w > 0.0, tint_in(latest_brick, point), 0.0, vec3(0.0));
}

bool is_inside(vec3 point) { return field_at(point * inverse_voxel).w > 0.0; }

// The radius of curvature at the surface, in metres, as the normal's turn over a short way along it shows.
float bend_radius_at(vec3 point, vec3 normal) {
    const float WAY = 0.3;
    vec3 along = normalize_or(cross(normal, vec3(0.36, 0.8, 0.48)), vec3(0.8, 0.0, -0.6));
    vec3 one = field_at(point * inverse_voxel + WAY * along).xyz, other = field_at(point * inverse_voxel + WAY * cross(normal, along)).xyz;
    float turn = distance(normalize_or(-one, normal), normal) + distance(normalize_or(-other, normal), normal);
    return voxel * 2.0 * WAY / max(turn, 1e-4);
}
