// Describes the place where a ray of `traced` or `reference` crosses realistic water.

#ifndef WATER_CROSSING
#define WATER_CROSSING

#define NO_DERIVATIVES

#include "rays/coats.glsl"
#include "rays/refractor.glsl"
#include "water/mask.glsl"
#include "water/style_pbr.glsl"

// The least cosine between the waves' normal and a ray that leaves them.
const float LEAST_RISE = 0.02;

// How (x, z) changes across a ray's cone, and along it, where it meets level water.
mat2 footprint_of(Flight flight, float distance) {
    vec2 ahead = normalize(flight.direction.xz + vec2(1e-9, 0.0));
    float width = flight.width + distance * leg.pixel_angle;
#ifdef SUNLIGHT
    return mat2(width);
#else
    return width * mat2(-ahead.y, ahead.x, ahead / max(abs(flight.direction.y), 0.02));
#endif
}

// The same where it meets a slope, whose normal with a y of 1 is `tilt`.
mat2 footprint_on(vec3 tilt, Flight flight, float distance) {
    vec3 across = normalize(vec3(-flight.direction.z, 0.0, flight.direction.x + 1e-9)), up = cross(across, flight.direction);
    vec2 slide = flight.direction.xz * sign(dot(flight.direction, tilt) + 1e-9) / max(abs(dot(flight.direction, tilt)), 0.02);
    return (flight.width + distance * leg.pixel_angle) * mat2(across.xz - dot(across, tilt) * slide, up.xz - dot(up, tilt) * slide);
}

// Straight down to the nearest mesh, or twice the way to one that the ray meets `beyond` metres on.
float shore_depth_at(vec3 position, float beyond) {
    float reach = min(FOAM_END * foam_distance, 2.0 * beyond);
    Contact bed = find_contact(position, -UP, reach, GROUND, false);
    return bed.passed == 0.0 ? bed.distance : min(2.0 * beyond, BOTTOMLESS);
}

// Ripples tilt the normal and not the surface, so they must not send a mirrored ray into it.
vec3 mirroring_normal(Water point, float rms_slope) {
    float side = point.from_below ? -1.0 : 1.0;
    vec3 up = side * point.wave_normal, normal = point.from_below ? -point.normal : visible_normal(point, rms_slope);
    vec3 mirrored = reflect(-point.to_eye, normal);
    float rise = dot(mirrored, up);
#ifdef SPECTRUM
    // The ray stands for a wide lobe, whose lower part the next wave sends up again.
    float least = LEAST_RISE + 0.5 * rms_slope, lower = min(rise, side * mirrored.y);
    if (!point.from_below && up.y > 0.85 && lower < 2.0 * least) {
        return normalize(point.to_eye + normalize(mirrored + (least + 0.25 * square(max(lower, 0.0)) / least - lower) * UP));
    }
#endif
    return side * (rise >= LEAST_RISE ? normal : normalize(point.to_eye + normalize(mirrored + (max(-rise, LEAST_RISE) - rise) * up)));
}

// `beyond` is the way on from the site to the mesh that the ray would have met. The site is moved along the ray, by
// up to `doubt`, on to the waves that it shows.
Hit crossing_at(Flight flight, float distance, Site site, float beyond, float doubt) {
    Water point;
    point.position = site.position;
    point.to_eye = -flight.direction;
    point.from_below = site.from_below;
    float froth;
    Wave wave = describe_shape(site, point, froth);
#ifdef SPECTRUM
    float gap = dot(point.wave_normal, vec3(site.rest.x, waves.level, site.rest.y) + wave.offset - site.position), closing = dot(point.wave_normal, flight.direction);
    distance += clamp(gap * closing / (closing * closing + 0.01), -doubt, doubt);
#endif
#ifdef SUNLIGHT
    return sheet_hit(distance, site.from_below, point.normal, vec3(1.0), 0.0, 0.0, 0.0);
#else
    point.shore_depth = foam_distance > 0.0 ? shore_depth_at(site.position, beyond) : BOTTOMLESS;
    describe_foam(site, froth, point);
    vec3 tint = vec3(1.0);
#ifdef RIVER
    tint = river_material(site.course).rgb;
#endif
    float rms_slope = sqrt(point.lost_slope), foam = foam_cover(point) * ramp(0.0, FILM_DEPTH, point.shore_depth);
    float crest = site.from_below ? 0.0 : crest_light(point);
    Hit hit = sheet_hit(distance, site.from_below, mirroring_normal(point, rms_slope), tint, (site.from_below ? 0.6 : 1.0) * foam, rms_slope, crest);
#ifdef SPECTRUM
    if (!site.from_below) hit = with_glitter(hit, glint * sun_glint(point), point.foam_shade);
#elif defined(RIVER)
    // A hit has room for a tint or for the shade of its foam.
    if (!site.from_below && point.foam_shade < 0.99 && min_component(tint) > 0.99) hit = with_glitter(hit, glint * sun_glint(point), point.foam_shade);
#endif
    return hit;
#endif
}

bool is_kept_dry(vec3 position) {
#ifdef MASKED
    return is_masked(position);
#else
    return false;
#endif
}

#endif
