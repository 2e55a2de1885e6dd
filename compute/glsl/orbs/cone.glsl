// All the rays of a pixel, as a cone about its one path. It is part of `orbs/look.glsl`.
//
// Each curved surface opens the cone. Once it is wider than an orb, the pixel's rays go every way from there, and the
// direction of the one that is traced is mere noise. That share of the light is still absorbed along the path, but it
// comes from a broad blur of the surroundings.

#ifdef HAZE
#include "orbs/haze.glsl"
#endif

// A cone's width, in radii, where it begins to scatter, and where all of it does.
const vec2 SCATTERING_WIDTHS = vec2(1.0, 4.0);
// In the liquid, whose faces are flatter than its orbs, a width counts for this share.
const float INNER_SCATTERING = 0.3;
// In radii. To a wider cone, a mist is a haze.
const float HAZY_WIDTH = 1.15;
// In radii. Surfaces that follow so closely within the liquid are those of bubbles, and not of one smooth body.
const float FROTH_LEG = 30.0;
// How much a surface that is met head on opens a cone one radius wide, in radians. Refraction's is for each unit of
// index above 1.
const float MIRROR_OPENING = 1.2;
const float REFRACTION_OPENING = 0.8;
const float WIDEST_OPENING = 0.7;
const float LEAST_COSINE = 0.15;
// The mean cosine of the angle that one orb of a haze turns light through, and the liquid that it crosses, in radii.
const float ORB_TURN = 0.78;
const float ORB_CHORD = 1.85;
// The mean cosine for the rest of a path that scatters in a body.
const float BODY_TURN = 0.6;
// Light that wanders in a body goes a way that depends on the body's size, and not on how often it turns.
// A path that is cut short is taken to cross this much more, in radii of a ball of all the liquid.
const float UNSEEN_LIQUID = 0.55;
// The sine of the elevations, up and down, that stand for all of the surroundings.
const float TYPICAL_RISE = 0.42;

struct Cone {
    float width;
    float opening;
    float sharp;    // the share that has not scattered
};

// What has scattered from both of a pixel's paths.
struct Scattered {
    vec3 weight;
    vec4 heading;   // the sum of its directions, and in w their weight
};

float in_radii(float width, float radius) { return width / max(radius, blend); }

// Takes a cone `t` along a path, to the `count`th surface after the pixel's first. One body of many orbs may be far
// smoother than they are, so leaving it scatters nothing.
void reach_surface(inout Cone cone, inout Scattered scattered, Path path, float t, float radius, int count) {
    cone.width += t * cone.opening;
    if (path.inside && (count == 1 || t > FROTH_LEG * typical_radius)) return;
    float lost = cone.sharp * ramp(SCATTERING_WIDTHS.x, SCATTERING_WIDTHS.y, in_radii(cone.width, radius) * (path.inside ? INNER_SCATTERING : 1.0));
    scattered.heading += lost * max_component(path.weight) * vec4(BODY_TURN * path.ray.direction, 1.0);
    cone.sharp -= lost;
}

// `cosine` is between the normal and the ray that lies nearer the surface.
void bend(inout Cone cone, bool is_mirrored, float cosine, float radius) {
    float opening = is_mirrored ? MIRROR_OPENING : REFRACTION_OPENING * (refractive_index - 1.0);
    cone.opening = min(cone.opening + opening * in_radii(cone.width, radius) / max(cosine, LEAST_COSINE), WIDEST_OPENING);
}

// How far a cone goes on to show single orbs.
float sharp_for(Cone cone) {
#ifdef HAZE
    return (HAZY_WIDTH * typical_radius - cone.width) / cone.opening;
#else
    return MISS;
#endif
}

// Leaves an ended path with its sharp light alone.
void end_cone(Cone cone, bool is_cut_short, inout Scattered scattered, inout Path path) {
    float unseen = is_cut_short ? UNSEEN_LIQUID * typical_radius * pow(float(orb_count), 1.0 / 3.0) : 0.0;
    scattered.weight += (1.0 - cone.sharp) * path.weight * transmittance(path.tint, unseen);
    path.weight *= cone.sharp;
}

// Leaves a path with the light that meets no orb beyond `searched`. The rest scatters.
void cross_haze(inout Path path, float searched, inout Scattered scattered) {
#ifdef HAZE
    float ahead = orbs_ahead(path.ray, searched), lost = 1.0 - exp(-ahead);
    // What meets any orb meets this many.
    float met = ahead / max(lost, 1e-6);
    scattered.weight += lost * path.weight * transmittance(path.tint, ORB_CHORD * typical_radius * met);
    scattered.heading += lost * max_component(path.weight) * vec4(pow(ORB_TURN, met) * path.ray.direction, 1.0);
    path.weight *= 1.0 - lost;
#endif
}

// The surroundings over a lobe with the mean of those directions, whose shape for the sun is Henyey and Greenstein's.
vec3 scattered_light(Scattered scattered, vec3 origin, Setting setting) {
    if (scattered.heading.w <= 0.0) return vec3(0.0);
    vec3 mean = scattered.heading.xyz / scattered.heading.w;
    float breadth = 1.0 - length_squared(mean);
    vec3 radiance = 0.25 * breadth * pow(length_squared(mean - light.sun_direction), -1.5) * setting.sunlight;
    vec3 level = normalize_or(mean * vec3(1.0, 0.0, 1.0), vec3(0.0, 0.0, -1.0));
    for (int side = -1; side <= 1; side += 2) {
        float rise = clamp(mean.y + TYPICAL_RISE * sqrt(breadth) * float(side), -1.0, 1.0);
        radiance += 0.5 * distant_light(origin + group_origin, sqrt(1.0 - rise * rise) * level + vec3(0.0, rise, 0.0), setting.ground, 1.0);
    }
    return scattered.weight * radiance;
}
