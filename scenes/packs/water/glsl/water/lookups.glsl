// What a rippled surface shows of the colour capture and the planar reflection.

#ifndef WATER_LOOKUPS
#define WATER_LOOKUPS

#include "water/medium.glsl"

// How far a ray that finds nothing in the mirror is followed, in metres.
const float FAR_AWAY = 300.0;
const int SNELL_STEPS = 12;
// Over the distance from the camera.
const float FIRST_STEP = 0.012;
// In metres. What lies deeper is displaced as if it lay at the first, and rippled as if at the second.
const float DEEPEST_SEEN = 20.0;
const float DEEPEST_RIPPLED = 2.5;
// The share of its depth by which a bed may rise or fall and count as level.
const float LEVEL_WITHIN = 0.1;
// The share of the way to the picture's edge that a displacement may take. More would smear what lies along the edge.
const float MOST_STRETCH = 0.6;

// Whether the captures show something under the water at `uv`. No sample under the filter may be in front or above.
bool is_sunken_at(vec3 position, vec2 uv) {
    vec4 depths = textureGather(sampler2D(scene_color, linear_clamp), uv, 3);
    float nearest = min(min(depths.x, depths.y), min(depths.z, depths.w));
    return nearest > depth_of(position) && position_at(uv, nearest).y < position.y;
}

// Where the captures show a point, as far as they can. What lies off the picture is drawn in towards `uv`.
vec2 shown_near(vec2 uv, vec2 offset) {
    vec2 room = MOST_STRETCH * mix(uv, 1.0 - uv, greaterThan(offset, vec2(0.0))) + 1e-6, ratio = offset * offset / (room * room);
    return uv + offset * inversesqrt(sqrt(1.0 + ratio * ratio));
}

// How far the captured scene lies under a ray that goes `down` for each metre of depth, at a depth.
float clearance_of(vec3 position, vec2 uv, vec3 down, float depth) {
    uv = shown_near(uv, uv_of(position + depth * down) - uv_of(position));
    return position.y - depth - position_at(uv, min(captured_front(uv, depth_of(position)), 1e6)).y;
}

// How deep that ray is followed, and the depth of the bed that it then shows. They differ if the bed is hidden behind
// something: a level bed is then taken from straight behind, and any other from where the ray was last seen.
vec2 depths_reached(vec3 position, vec2 uv, vec3 down) {
    // Each is a depth and the clearance there.
    vec2 seen = vec2(0.0, max(clearance_of(position, uv, down, 0.0), 0.0)), hidden = vec2(0.0);
    float behind = seen.y, before = 0.0, depth = min(FIRST_STEP * depth_of(position), DEEPEST_SEEN), growth = pow(DEEPEST_SEEN / depth, 1.0 / float(SNELL_STEPS - 1));
    for (int step = 0; step < SNELL_STEPS && hidden.x == 0.0; step++) {
        float clearance = clearance_of(position, uv, down, depth);
        if (clearance > 0.0) seen = vec2(depth, clearance);
        else if (depth + clearance > 0.6 * before) hidden = vec2(depth, clearance);
        before = depth;
        depth *= growth;
    }
    for (int halving = 0; halving < 4 && hidden.x > 0.0; halving++) {
        depth = 0.5 * (seen.x + hidden.x);
        float clearance = clearance_of(position, uv, down, depth);
        if (clearance > 0.0) seen = vec2(depth, clearance);
        else hidden = vec2(depth, clearance);
    }
    bool is_met = hidden.x > 0.0 && -hidden.y < 2.0 * (hidden.x - seen.x);
    if (is_met) return vec2(mix(seen.x, hidden.x, max(seen.y / (seen.y - hidden.y + 1e-6), 0.0)));
    return behind < DEEPEST_SEEN && abs(seen.x + seen.y - behind) < LEVEL_WITHIN * behind ? vec2(0.0, behind) : seen.xx;
}

// Where the captures hold what is seen through the surface, by Snell's law. It follows the ray that calm water would
// bend. Ripples shift where that lands, times `strength`. Under 1, that weakens the bend too.
vec2 refracted_uv(vec3 position, vec2 uv, vec3 normal, float strength) {
    vec3 calm = refract(-towards_eye(position), UP, 1.0 / WATER_INDEX), rippled = refract(-towards_eye(position), normal, 1.0 / WATER_INDEX);
    calm /= max(-calm.y, 0.1);
    vec2 depths = min(strength, 1.0) * depths_reached(position, uv, calm);
    vec3 bed = position + depths.y * calm, shift = max(strength, 1.0) * min(depths.y, DEEPEST_RIPPLED) * (rippled / max(-rippled.y, 0.1) - calm);
    vec2 found = shown_near(uv, uv_of(position + depths.x * calm) - uv_of(position)), shifted = shown_near(found, uv_of(bed + shift) - uv_of(bed));
    return is_sunken_at(position, shifted) ? shifted : is_sunken_at(position, found) ? found : uv;
}

// The colour there, with its depth in alpha.
vec4 refracted_scene(vec3 position, vec2 uv, vec3 normal, float strength) {
    uv = refracted_uv(position, uv, normal, strength);
    Translucent front = captured_translucent(uv, depth_of(position));
    return vec4(mix(captured_opaque(uv).rgb, front.color, front.opacity), captured_front(uv, depth_of(position)));
}

// What a reflected ray finds in the mirror, and in alpha how far away; NOTHING for the sky.
//
// The ray starts on the real wave and runs as far as the mirror's depth says. So a near thing is hardly displaced,
// and stays attached to its reflection.
vec4 reflected_scene(vec3 position, vec3 direction) {
    if (!view.has_reflection) return vec4(0.0, 0.0, 0.0, NOTHING);
    float side = sign(view.eye.y - view.mirror_height), own_depth = depth_of(position);
    float least_height = 1.5 * pixel_size_at(own_depth), reach = 0.0;
    vec4 seen;
    for (int refinement = 0; refinement < 3; refinement++) {
        vec3 point = position + reach * direction;
        point.y = view.mirror_height - side * max(side * (point.y - view.mirror_height), least_height);
        vec2 uv = uv_of(point);
        seen = captured_reflection(uv);
        float found = min(distance(position_at(uv, seen.a), position), FAR_AWAY);
        reach = refinement == 0 || seen.a < 0.99 * NOTHING_HALF ? found : reach;
    }
    return vec4(seen.rgb, seen.a < 0.99 * NOTHING_HALF ? reach : NOTHING);
}

#endif
