// The light that a ray finds once it has left the orbs, from the captures and the sky. Positions are the view's.

#ifndef ORBS_SURROUNDINGS
#define ORBS_SURROUNDINGS

#include "frame/sky.glsl"

const int SEARCH_STEPS = 14;
// A step's length, as a share of the distance so far.
const float LEAST_GROWTH = 0.25;
const float MOST_GROWTH = 0.7;
// In depths of the ray's start.
const float FARTHEST = 30.0;
// In radians. A pixel whose rays fan out this far takes the longest steps.
const float BLURRING_SPREAD = 0.08;
const int REFINEMENTS = 6;

// The height of the lowest thing along the bottom of the picture, which stands in for the ground out of view.
float guess_ground() {
    float lowest = NOTHING;
    for (int column = 0; column < 3; column++) {
        vec2 uv = vec2(0.1 + 0.4 * float(column), 0.99);
        float depth = captured_depth(uv);
        if (depth < NOTHING) lowest = min(lowest, position_at(uv, depth).y);
    }
    return lowest;
}

// A guess that needs no search: the sky `above`, or the ground with the picture folded over what lies outside it.
vec3 sky_or_ground(vec3 origin, vec3 direction, float ground, vec3 above) {
    if (direction.y >= -1e-3 || ground >= origin.y) return above;
    vec3 landing = origin + direction * (ground - origin.y) / direction.y;
    float depth = depth_of(landing), nearest = 0.5 * depth_of(origin);
    landing += 2.0 * max(nearest - depth, 0.0) * normalize_or(view.forward * vec3(1.0, 0.0, 1.0), vec3(0.0));
    vec4 seen = captured_color(1.0 - abs(2.0 * fract(0.5 * uv_of(landing)) - 1.0));
    return seen.a < NOTHING_HALF ? seen.rgb : above;
}

vec3 distant_light(vec3 origin, vec3 direction, float ground, float blur) {
    return sky_or_ground(origin, direction, ground, sky(direction, blur));
}

// What a search counts as the scene: all that is more opaque than not, or only the blended things, however faint.
const int SOLIDS = 0;
const int BLENDED = 1;

float depth_in_layer(int layer, vec2 uv) { return layer == SOLIDS ? captured_front(uv, 0.0) : captured_translucent(uv, 0.0).depth; }

// How far a point lies behind the captured scene.
float depth_behind_scene(int layer, vec3 point) { return depth_of(point) - depth_in_layer(layer, uv_of(point)); }

// Looks for the scene between a distance in front of it and one behind. Fails if the ray only passed behind an edge.
bool find_scene_between(int layer, vec3 origin, vec3 direction, float before, inout float beyond) {
    for (int refinement = 0; refinement < REFINEMENTS; refinement++) {
        float middle = 0.5 * (before + beyond);
        if (depth_behind_scene(layer, origin + middle * direction) > 0.0) beyond = middle;
        else before = middle;
    }
    vec3 point = origin + beyond * direction;
    float front = depth_behind_scene(layer, origin + before * direction), back = depth_behind_scene(layer, point);
    bool is_surface = back < 4.0 * (beyond - before) + 0.03 * depth_of(point);
    beyond = mix(before, beyond, saturate(front / (front - back)));
    return is_surface;
}

// The distance along a ray to the captured scene, or NOTHING. Steps grow, as the scene's detail shrinks with depth.
// They grow faster for a pixel whose rays fan out over `spread` radians, since it shows no fine detail.
float search_scene(int layer, vec3 origin, vec3 direction, float spread) {
    vec3 place = (view.view_projection * vec4(origin, 1.0)).xyw, heading = (view.view_projection * vec4(direction, 0.0)).xyw;
    float depth = depth_of(origin), deepening = dot(direction, view.forward);
    float haste = min(spread / BLURRING_SPREAD, 1.0), growth = MOST_GROWTH + 2.0 * haste;
    float before = 0.0, beyond = (0.03 + 0.07 * haste) * depth;
    bool was_behind = depth_behind_scene(layer, origin) > 0.0;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        vec3 clip = place + beyond * heading;
        if (max(abs(clip.x), abs(clip.y)) >= clip.z || depth + beyond * deepening < view.near || beyond > FARTHEST * depth) break;
        float behind = depth + beyond * deepening - depth_in_layer(layer, 0.5 + 0.5 * clip.xy / clip.z), found = beyond;
        if (behind > 0.0 && !was_behind && find_scene_between(layer, origin, direction, before, found)) return found;
        was_behind = behind > 0.0;
        before = beyond;
        // Stopping just past the depth that is seen here keeps a long step from leaping over that thing's edge.
        float to_seen = was_behind ? NOTHING : -1.05 * behind / max(deepening, 1e-3);
        beyond += clamp(to_seen, LEAST_GROWTH * beyond, growth * beyond);
    }
    return NOTHING;
}

// The light at the end of a ray, `t` along it, with any faint thing that it passed on the way laid over that.
vec3 through_blended(vec3 radiance, vec3 origin, vec3 direction, float t, float spread) {
#ifdef TRANSLUCENT
    float passed = search_scene(BLENDED, origin, direction, spread);
    if (passed >= t) return radiance;
    Translucent front = captured_translucent(uv_of(origin + passed * direction), 0.0);
    if (front.opacity <= 0.5) return mix(radiance, front.color, front.opacity);
#endif
    return radiance;
}

// The light of a point of the SOLIDS.
vec3 solid_light(vec3 point) {
    vec2 uv = uv_of(point);
    return (captured_translucent(uv, 0.0).opacity > 0.5 ? captured_color(uv) : captured_opaque(uv)).rgb;
}

#endif
