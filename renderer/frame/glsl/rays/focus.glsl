// How the waves of sheets gather sunlight on what lies under them, as a multiple of what calm water would let down.
//
// The map is a wedge of the surface that widens away from the camera, as pixels do. A photon goes down from each of its
// cells, and is counted in the cell whose photon would have landed there in a calm. So its mean is 1.

#ifndef RAYS_FOCUS
#define RAYS_FOCUS

#include "rays/leg.glsl"

const float ONE_PHOTON = 4096.0;
const vec3 UPWARDS = vec3(0.0, 1.0, 0.0);

layout(set = 2, binding = 5) uniform Focus {
    vec2 wedge_apex;      // (x, z)
    vec2 wedge_heading;
    float wedge_level;
    float wedge_start;    // metres from the apex
    float wedge_growth;   // the logarithm of its end over its start
    float wedge_slope;    // its width over the distance from the apex
    float wedge_cells;    // along each side
    float wedge_top;      // y over every crest
    float wedge_ior;
};

#ifdef LANDING
layout(set = 2, binding = 21) buffer FocusMap { uint focus_map[]; };
#else
layout(set = 2, binding = 21) readonly buffer FocusMap { uint focus_map[]; };
#endif

// Towards the sun from under a calm surface.
vec3 sun_from_under(float ior) { return -refract(-normalize(vec3(leg.sun.x, max(leg.sun.y, 1e-3), leg.sun.z)), UPWARDS, 1.0 / ior); }

// Places in the map are in cells, with their centres at whole numbers.
vec3 point_of_wedge(vec2 place) {
    vec2 share = (place + 0.5) / wedge_cells;
    vec2 level = wedge_apex + wedge_start * exp(wedge_growth * share.y) * (wedge_heading + wedge_slope * (share.x - 0.5) * vec2(-wedge_heading.y, wedge_heading.x));
    return vec3(level.x, wedge_level, level.y);
}

vec2 place_in_wedge(vec3 position) {
    vec3 sun = sun_from_under(wedge_ior);
    vec2 level = position.xz + sun.xz * (wedge_level - position.y) / sun.y - wedge_apex;
    float ahead = max(dot(level, wedge_heading), 0.5 * wedge_start), aside = dot(level, vec2(-wedge_heading.y, wedge_heading.x));
    return vec2(0.5 + aside / (wedge_slope * ahead), log(ahead / wedge_start) / wedge_growth) * wedge_cells - 0.5;
}

// The width of the cells at a place.
float wedge_cell_size(vec2 place) {
    return wedge_start * exp(wedge_growth * place.y / wedge_cells) * sqrt(wedge_growth * wedge_slope) / wedge_cells;
}

#ifdef LANDING
// Shares a photon among 3x3 cells by a quadratic spline, which hides the rows that photons set out in.
void count_photon(vec2 from, vec2 to) {
    float amount = ONE_PHOTON * square(wedge_cell_size(from) / wedge_cell_size(to));
    for (int cell = 0; cell < 9; cell++) {
        vec2 node = round(to) + vec2(cell % 3, cell / 3) - 1.0, gap = abs(node - to), tail = 1.5 - gap;
        vec2 shares = mix(0.5 * tail * tail, 0.75 - gap * gap, lessThan(gap, vec2(0.5)));
        if (min(node.x, node.y) < 0.0 || max(node.x, node.y) >= wedge_cells) continue;
        atomicAdd(focus_map[uint(node.y) * uint(wedge_cells) + uint(node.x)], uint(amount * shares.x * shares.y + 0.5));
    }
}
#else
float focus_at(vec3 position) {
    vec2 place = place_in_wedge(position), room = min(place, wedge_cells - 1.0 - place) / wedge_cells;
    // Near its edge the map lacks the photons from outside.
    float trust = ramp(0.015, 0.06, min(room.x, room.y)), sum = 0.0;
    for (int corner = 0; corner < 4 && trust > 0.0; corner++) {
        vec2 node = floor(place) + vec2(corner & 1, corner >> 1), near = 1.0 - abs(place - node);
        sum += near.x * near.y * float(focus_map[uint(node.y) * uint(wedge_cells) + uint(node.x)]);
    }
    return mix(1.0, sum / ONE_PHOTON, trust);
}
#endif

#endif
