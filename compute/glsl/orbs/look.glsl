// How the surface looks: clear liquid, or with STYLIZED the cheaper opaque look.

#ifndef ORBS_LOOK
#define ORBS_LOOK

#include "frame/color.glsl"
#include "frame/optics.glsl"
#include "frame/shadow.glsl"
#include "orbs/normal.glsl"
#include "orbs/surroundings.glsl"

// A path that carries less light than this is not traced further.
const float FAINT = 0.004;
// One that carries less than this, such as a reflection seen head on, is not worth a search of the scene.
const float DIM = 0.035;
// Surfaces that a path may meet inside its first orb, where total internal reflection can trap it.
const int INNER_EVENTS = 2;
// In radians. A pixel whose rays fan out this far shows no clouds in the weak branches of its later surfaces.
const float CLOUDLESS_SPREAD = 0.02;
// The least angular width of the sun in a glint, in radians.
const float GLINT_WIDTH = 0.022;
// In voxels. A skin that comes this near to a solid wets it, and no air lies between them.
const float WETTING = 1.5;
// Foam takes this share of the liquid's colour.
const float FOAM_ALBEDO = 0.95, FOAM_STAIN = 0.25;

// What one pixel's paths share.
struct Setting {
    float ground;
    float spread;     // the angle that its rays fan out over, once an orb has bent them
    vec3 sunlight;
    float width;      // at the first surface, in metres
    float cosine;     // between the ray and the normal there
    float radius;     // of the surface there
};

struct Path {
    Ray ray;
    vec3 weight;
    vec3 tint;
    bool inside;
};

// A ray that starts clear of the surface, on the side of `normal`. Only a grazing one is moved off its own line.
Ray leaving(vec3 point, vec3 direction, vec3 normal) {
    float cosine = dot(direction, normal);
    return Ray(point + clearance_at(point) * (direction / max(cosine, 0.5) + max(1.0 - 2.0 * cosine, 0.0) * normal), direction);
}

// Splits a path at the surface. `path` goes on as the stronger part, and the weaker is returned.
Path split(inout Path path, vec3 point, Spot spot) {
    vec3 direction = path.ray.direction;
    float side = path.inside ? -1.0 : 1.0, ratio = path.inside ? refractive_index : 1.0 / refractive_index;
    vec3 normal = side * shading_normal(spot, point);
    // A disturbed normal must not face away from the ray.
    normal = normalize(normal - max(dot(normal, direction) + 0.02, 0.0) * direction);
    float reflectance = fresnel_dielectric(ratio, -dot(normal, direction));

    vec3 near_side = side * spot.normal;
    vec3 bent = normalize_or(refract(direction, normal, ratio), direction);
    Path mirrored = Path(leaving(point, reflect(direction, normal), near_side), reflectance * path.weight, spot.tint, path.inside);
    Path through = Path(leaving(point, bent, -near_side), (1.0 - reflectance) * path.weight, spot.tint, !path.inside);
    path = reflectance > 0.5 ? mirrored : through;
    return reflectance > 0.5 ? through : mirrored;
}

vec3 transmittance(vec3 tint, float thickness) { return pow(max(color * tint, 1e-4), vec3(thickness / tint_depth)); }

// Takes a path that starts into the liquid at a spot out again, as if the liquid were a ball.
void guess_exit(inout Path path, Spot spot) {
    path.weight *= transmittance(spot.tint, spot.radius);
#ifndef SKIN
    vec3 direction = path.ray.direction, far_side = reflect(spot.normal, direction);
    path.ray.direction = normalize_or(refract(direction, -far_side, refractive_index), direction);
#endif
}

// The sun, spread to the pixel's width so that it does not sparkle.
vec3 glint(vec3 direction, Setting setting) {
    float width = GLINT_WIDTH + setting.spread;
    return exp(-length_squared(direction - light.sun_direction) / square(width)) / square(width) * setting.sunlight;
}

// The sky, the sun and the ground in a ray's direction.
vec3 distant_light(Ray ray, Setting setting) {
    return distant_light(ray.origin + group_origin, ray.direction, setting.ground, saturate(3.0 * setting.spread)) + glint(ray.direction, setting);
}

// The same for a weak branch from a later surface. A skin has many, and no cloud could be made out in them.
vec3 faint_light(Ray ray, Setting setting) {
#ifndef SKIN
    if (setting.spread < CLOUDLESS_SPREAD) return distant_light(ray, setting);
#endif
    return sky_or_ground(ray.origin + group_origin, ray.direction, setting.ground, sky_gradient(ray.direction)) + glint(ray.direction, setting);
}

// How much farther than a crossing of the surface a path must look for the scene.
float wetted_beyond(Path path, Spot spot) {
#ifdef SKIN
    if (path.inside) return WETTING * voxel / max(dot(path.ray.direction, spot.normal), 0.15);
#endif
    return 0.0;
}

// The light that any foam on the latest spot sends along a path, which goes on with the rest. It is lit from both sides.
vec3 foam_light(inout Path path, vec3 point, Spot spot, Setting setting) {
#ifdef FOAM
    vec3 inwards = path.inside ? vec3(0.0) : refract(path.ray.direction, spot.normal, 1.0 / refractive_index);
    vec3 hidden = foam_at(point, inwards) * path.weight;
    path.weight -= hidden;
    vec3 albedo = FOAM_ALBEDO * mix(vec3(1.0), color, FOAM_STAIN);
    return albedo * hidden * (ambient_light(spot.normal) + setting.sunlight * saturate(0.4 + 0.6 * dot(spot.normal, light.sun_direction)));
#else
    return vec3(0.0);
#endif
}

// Takes a path to the surface at distance `t`. It goes on as the stronger branch there. The weaker is guessed for the
// `sharp` share of the path, and the rest of it goes on too. If the scene comes first, all the path's light is added
// instead, and it is left with no weight.
void meet_surface(inout Path path, float t, Spot spot, float sharp, Setting setting, inout vec3 radiance) {
    vec3 origin = path.ray.origin + group_origin, point = point_on(path.ray, t);
    float to_scene = t + wetted_beyond(path, spot);
    bool goes_behind = depth_behind_scene(SOLIDS, point_on(path.ray, to_scene) + group_origin) > 0.0 && depth_behind_scene(SOLIDS, origin) <= 0.0;
    if (goes_behind && find_scene_between(SOLIDS, origin, path.ray.direction, 0.0, to_scene)) {
        if (path.inside) path.weight *= transmittance(path.tint, to_scene);
        radiance += path.weight * captured_color(uv_of(origin + to_scene * path.ray.direction)).rgb;
        path.weight = vec3(0.0);
        return;
    }
    if (path.inside) path.weight *= transmittance(0.5 * (path.tint + spot.tint), t + clearance_at(point));
    radiance += foam_light(path, point, spot, setting);
    Path weaker = split(path, point, spot);
    path.weight += (1.0 - sharp) * weaker.weight;
    if (sharp == 0.0) return;
    if (weaker.inside) guess_exit(weaker, spot);
    radiance += sharp * weaker.weight * faint_light(weaker.ray, setting);
}

// What a path brings back once it meets no more surfaces.
vec3 light_beyond(Path path, Setting setting) {
    if (max_component(path.weight) == 0.0) return vec3(0.0);
    vec3 origin = path.ray.origin + group_origin;
    float t = max_component(path.weight) > DIM ? search_scene(SOLIDS, origin, path.ray.direction, setting.spread) : NOTHING;
    vec3 radiance = t < NOTHING ? solid_light(origin + t * path.ray.direction) : distant_light(path.ray, setting);
    return path.weight * through_blended(radiance, origin, path.ray.direction, t, setting.spread);
}

#ifdef SKIN
#include "skin/paths.glsl"
#else
#include "orbs/paths.glsl"
#endif

vec3 clear_look(Ray ray, float t, Spot spot, bool inside, Setting setting) {
    Path stronger = Path(ray, inside ? transmittance(spot.tint, t) : vec3(1.0), spot.tint, inside);
    vec3 foam = foam_light(stronger, point_on(ray, t), spot, setting);
    Path weaker = split(stronger, point_on(ray, t), spot);
    return foam + follow_both(stronger, weaker, setting);
}

vec3 stylized_look(Ray ray, float t, Spot spot, bool inside, Setting setting) {
    vec3 point = point_on(ray, t), normal = (inside ? -1.0 : 1.0) * shading_normal(spot, point);
    vec3 lit = color * spot.tint * (ambient_light(normal) + setting.sunlight * saturate(dot(normal, light.sun_direction)));
    float edge = saturate(rim.x + rim.y * pow(max(1.0 + dot(ray.direction, normal), 1e-6), rim.z));
    return mix(lit, captured_color(uv_of(point + group_origin)).rgb, edge);
}

// The light that comes back along a ray from the surface at distance `t`.
vec3 shade(Ray ray, float t, Spot spot, bool inside) {
    vec3 position = point_on(ray, t) + group_origin;
#ifdef SKIN
    float radius = bend_radius_at(point_on(ray, t), spot.normal);
#else
    float radius = spot.radius;
#endif
    float width = pixel_size_at(depth_of(position)), spread = min(width / radius, 0.3);
    vec3 sunlight = light.sun_color * sun_past_solids(position, spot.normal, 1.0);
    Setting setting = Setting(guess_ground(), spread, sunlight, width, abs(dot(ray.direction, spot.normal)), radius);
#ifdef STYLIZED
    vec3 radiance = stylized_look(ray, t, spot, inside, setting);
#else
    vec3 radiance = clear_look(ray, t, spot, inside, setting);
#endif
    return clamp(through_haze(radiance, position), 0.0, MAX_RADIANCE);
}

// Whether a point of the surface can be seen in this view.
bool is_seen(vec2 uv, float depth) { return depth < captured_depth(uv) && !is_clipped(position_at(uv, depth)); }

#endif
