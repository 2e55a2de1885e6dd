// All the rays of a pixel, as a cone about its one path. It is part of `orbs/look.glsl`.
//
// Each curved surface opens the cone. Once it is wider than an orb, the pixel's rays go every way from there, and the
// direction of the one that is traced is mere noise. That share of the light is still absorbed along the path, but it
// comes from a broad blur of the surroundings.

// A cone's width, in radii, where it begins to scatter, and where all of it does.
const vec2 SCATTERING_WIDTHS = vec2(2.0, 8.0);
// How much a surface opens a cone that is one radius wide, in radians. Refraction's is for each unit of index above 1.
const float MIRROR_OPENING = 2.0;
const float REFRACTION_OPENING = 1.5;
const float WIDEST_OPENING = 0.7;
// The blur is taken this far above and below the light's heading, as a slope, and the sun is spread over this angle.
const float SCATTERED_SLOPE = 0.45;
const float SCATTERED_SUN = 1.2;
// Light that wanders in a body goes a way that depends on the body's size, and not on how often it turns.
// A path that is cut short is taken to cross this much more, in radii of a ball of all the liquid.
const float UNSEEN_LIQUID = 0.32;

struct Cone {
    float width;
    float opening;
    float sharp;    // the share that has not scattered
};

// What has scattered from both of a pixel's paths.
struct Scattered {
    vec3 weight;
    vec3 heading;
};

float in_radii(float width) { return width / max(typical_radius, blend); }

// Takes a cone `t` along a path, which has not yet been bent there. It scatters only on meeting a further orb: one
// body of many orbs may be far smoother than they are.
void reach_surface(inout Cone cone, inout Scattered scattered, Path path, float t) {
    cone.width += t * cone.opening;
    if (path.inside) return;
    float lost = cone.sharp * ramp(SCATTERING_WIDTHS.x, SCATTERING_WIDTHS.y, in_radii(cone.width));
    scattered.heading += lost * max_component(path.weight) * path.ray.direction;
    cone.sharp -= lost;
}

void bend(inout Cone cone, bool is_mirrored) {
    float opening = is_mirrored ? MIRROR_OPENING : REFRACTION_OPENING * (refractive_index - 1.0);
    cone.opening = min(cone.opening + opening * in_radii(cone.width), WIDEST_OPENING);
}

// Leaves an ended path with its sharp light alone.
void end_cone(Cone cone, bool is_cut_short, inout Scattered scattered, inout Path path) {
    float unseen = is_cut_short ? UNSEEN_LIQUID * typical_radius * pow(float(orb_count), 1.0 / 3.0) : 0.0;
    scattered.weight += (1.0 - cone.sharp) * path.weight * transmittance(path.tint, unseen);
    path.weight *= cone.sharp;
}

vec3 scattered_light(Scattered scattered, vec3 origin, Setting setting) {
    if (max_component(scattered.weight) == 0.0) return vec3(0.0);
    vec3 heading = normalize_or(scattered.heading, view.forward);
    setting.spread = SCATTERED_SUN;
    vec3 radiance = glint(heading, setting);
    for (int side = -1; side <= 1; side += 2) {
        vec3 direction = normalize_or(heading + vec3(0.0, SCATTERED_SLOPE * float(side), 0.0), heading);
        radiance += 0.5 * distant_light(origin + group_origin, direction, setting.ground, 1.0);
    }
    return scattered.weight * radiance;
}
