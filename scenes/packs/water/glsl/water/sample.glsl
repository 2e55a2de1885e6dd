// Describes a point of the water's surface for a style to shade. Nothing here reads a fragment's inputs, so any stage
// that can fill in a `Site` can shade water: `water/core.glsl` does so from a mesh. See `water/filtering.glsl` for others.

#ifndef WATER_SAMPLE
#define WATER_SAMPLE

#include "water/course.glsl"
#include "water/depth.glsl"
#include "water/foam.glsl"
#include "water/ripples.glsl"
#include "water/waves.glsl"
#ifdef RIVER
#include "water/cascade.glsl"
#include "water/river.glsl"
#endif
#ifdef VOLUME
#include "water/volume.glsl"
#endif
#if WAKES > 0
#include "water/wakes.glsl"
#endif
#if defined(SPECTRUM) || defined(WASH)
#define FROTHS
#include "sea/froth.glsl"
#endif
#ifdef WHITECAPS
#include "sea/whitecaps.glsl"
#endif

// A crest starts to break when the surface is squeezed to the first share of its calm area, and is white at the second.
const vec2 BREAKING_SQUEEZE = vec2(0.92, 0.4);
// Flat styles have no light to show a slope by, so in them rings foam between these two slopes.
const vec2 FOAMING_RING_SLOPES = vec2(0.05, 0.25);

// A spectrum has no ripples but its waves. So that a calm is no mirror, light finds this share of their slopes in it.
const float RUFFLING = 0.75;

// The share of the water that a cloud of bubbles hides.
const float MILKINESS = 0.08;

// In a wash that is less wide than the square of this, the foam of a splash is gone sooner.
const float SPLASH_FADING = 16.0;

// Where a ray meets the surface.
struct Site {
    vec3 position;
    vec2 rest;          // where that particle of water lies when all is calm
    mat2 footprint;     // how `rest` changes to the next pixel across, and down
    vec2 pixel;         // in the view, with centres at halves
    bool from_below;
    bool is_flat;       // whether its style has no lighting
    Course course;      // only for a river
};

// All that the styles share about a point of the surface.
struct Water {
    vec3 position;
    vec2 pixel;
    vec2 screen_uv;
    vec3 to_eye;
    bool from_below;
    vec2 drifting;        // coordinates for patterns that the water carries
    mat2 footprint;       // how they change to the next pixel across, and down
    vec3 wave_normal;     // upward
    vec3 normal;          // with ripples and rain
    float lost_slope;     // the mean square slope that is too fine for the pixel
    float height;         // over the calm level, from -1 in the deepest trough to 1
    float pinch;          // from 0 to 1: how sharp a crest it is on
    float churn;          // from 0 to 1: how broken it is, as on a pinched crest
    float depth;          // vertical metres to the captured scene, with the waves' own rise taken out
    float most_depth;     // of a river with a body of its own, or else BOTTOMLESS
    float shore_depth;    // the same straight down, from the real surface
    float noise;
    float foam;           // at contacts, and in wakes and rapids
    float flecks;         // foam from rain
    float whitewater;     // the share that a sea's own foam or a wash hides
    float foam_shade;     // the share of that foam's light that its own lumps leave
    float bubbles;        // from 0 to 1, under that
    float swash;          // 1 where surf has its own edge, in place of foam at contacts
    float thinness;       // 1 where light comes through a breaker
};

// Linear light. Each style defines it.
vec3 style(Water point);

// The waves that a pixel shows, with their whitewater.
Wave describe_waves(Site site, float pixel_size, inout Water point) {
    vec3 froth = vec3(0.0);
    vec2 ground = site.rest + water.ground_origin;
    float streaked = 0.0;
    point.swash = point.thinness = point.whitewater = 0.0;
    point.foam_shade = 1.0;
#ifdef SPECTRUM
    Seascape scape;
    Wave open = spectral_seen(site.rest, site.footprint, pixel_size, scape), wave = calmed(open, site.rest);
    wave.along_x.y = mix(wave.along_x.y, open.along_x.y, RUFFLING);
    wave.along_z.y = mix(wave.along_z.y, open.along_z.y, RUFFLING);
    wave.lost_slope = mix(wave.lost_slope, open.lost_slope, square(RUFFLING));
    wave = washed(wave, site.rest, pixel_size);
    froth = scape.froth;
    point.swash = scape.swash;
    point.thinness = scape.thinness;
    point.foam_shade = scape.shade;
    ground += scape.tumbled;
#else
    Wave wave = wave_at(site.rest, pixel_size);
#endif
#ifdef WHITECAPS
    froth = max(froth, scape.open * whitecaps_at(site.rest, site.footprint));
    streaked = scape.open * ramp(6.0, 16.0, waves.wind_speed);
#endif
#ifdef WASH
    vec2 splash = splash_over(site.position.xz);
    float trail = max(wash_over(site.position.xz, pixel_size, 0.0).w, ramp(0.1, 1.2, splash.x) * ramp(2.6, 1.0, splash.y * max(SPLASH_FADING * inversesqrt(waves.wash_width), 1.0)));
    froth = max(froth, vec3(0.8 * ramp(0.55, 1.15, trail), 0.5 * trail, sqrt(trail)));
#endif
#ifdef FROTHS
    Froth white = froth_at(ground, site.footprint, froth, streaked);
    point.whitewater = mix(white.cover, 1.0, MILKINESS * square(froth.z));
    point.foam_shade *= white.shade;
    wave.along_x.y += white.slope.x;
    wave.along_z.y += white.slope.y;
#endif
    point.bubbles = froth.z;
    return wave;
}

// Fills in all that follows from waves, ripples and wakes, and returns the wave. `froth` is foam from wakes and rapids.
Wave describe_shape(Site site, inout Water point, out float froth) {
    vec2 across = site.footprint[0], down = site.footprint[1];
    float pixel_size = sqrt(length(across) * length(down));
    Wave wave = describe_waves(site, pixel_size, point);
    froth = 0.0;
#ifdef RIVER
    wave = scaled(wave, site.course.along.w, vec2(0.0));
    // Where it fades out over other water, its foam goes first: rays find it only down to half its opacity.
    froth = river_material(site.course).a * ramp(0.5, 1.0, site.course.across.w);
#endif
    vec3 area = wave_area(wave);
    Detail detail = wind_ripples(site.rest + ripple_origin, across, down);
    add_rain(detail, site.rest + ripple_origin, pixel_size);
    point.wave_normal = normalize(area);
    // Slopes add, and a normal with a y of 1 is minus its slope.
    point.normal = normalize(area / max(abs(area.y), 1e-4) - vec3(detail.slope.x, 0.0, detail.slope.y));
#ifdef RIVER
    point.wave_normal = on_course(site.course, point.wave_normal);
    point.normal = on_course(site.course, point.normal);
#endif
#if WAKES > 0
    vec3 wake = wake_at(site.position.xz, pixel_size);
    point.normal = normalize(point.normal - point.normal.y * vec3(wake.x, 0.0, wake.y));
    float ring_foam = site.is_flat ? 0.5 * ramp(FOAMING_RING_SLOPES.x, FOAMING_RING_SLOPES.y, length(wake.xy)) : 0.0;
    froth = max(froth, max(wake.z, ring_foam));
#endif
    point.pinch = saturate(0.15 + 2.0 * (1.0 - area.y));
    point.lost_slope = wave.lost_slope + detail.lost_slope;
#ifdef SPECTRUM
    point.height = clamp(wave.offset.y / max(0.6 * waves.sea_height, 1e-4), -1.0, 1.0);
    point.churn = 0.8 * froth;
#else
    point.height = wave.offset.y / max(waves.swing, 1e-4);
    point.churn = max(crest_foam * ramp(BREAKING_SQUEEZE.x, BREAKING_SQUEEZE.y, area.y), 0.8 * froth);
#endif
    point.flecks = detail.foam;
    return wave;
}

// The part of `depth_to` a bed that is in this water, whose volume may end sooner.
float wet_depth(Water point, vec3 bed) {
#ifdef VOLUME
    bed = point.position + wet_share(point.position, bed, waves.swing + 1e-3) * (bed - point.position);
#endif
    return min(depth_to(point.position, bed), point.most_depth);
}

// Fills in the depths. `rise` is the wave's own height.
void describe_depths(Site site, float rise, inout Water point) {
    point.most_depth = BOTTOMLESS;
#ifdef RIVER
    point.most_depth = river_depth(site.course);
#endif
    vec3 bed = point_seen(site.position, point.screen_uv);
    float seen = site.from_below ? BOTTOMLESS : depth_to(site.position, bed);
    float wet = site.from_below ? point.most_depth : wet_depth(point, bed);
    // Taking the rise out keeps bands of colour still as waves pass, but at the shore the depth must reach 0.
    point.depth = max(wet - rise * ramp(0.0, 4.0 * waves.swing + 1e-4, wet), 0.0);
    // The true depth costs two more reads, so it fades in only from 2.5 times to once the depth where foam ends.
    float nearness = ramp(5.0, 3.5, seen / max(FOAM_END * foam_distance, 1e-4) + 2.5);
    point.shore_depth = nearness > 0.0 ? mix(seen, depth_below(site.position, point.screen_uv, seen), nearness) : seen;
}

void describe_foam(Site site, float froth, inout Water point) {
#ifdef RIVER
    point.drifting = STREAKS * site.rest + water.drift_origin;
    point.footprint = mat2(STREAKS * site.footprint[0], STREAKS * site.footprint[1]);
#else
    point.drifting = site.rest + water.drift_origin;
    point.footprint = site.footprint;
#endif
    point.noise = foam_noise(point.drifting, point.footprint);
    float noise_width = 0.0;
#ifdef NO_DERIVATIVES
    for (int axis = 0; axis < 2; axis++) noise_width += abs(foam_noise(point.drifting + point.footprint[axis], point.footprint) - point.noise);
#endif
    point.foam = max(contact_foam(point.shore_depth, point.noise, noise_width), patchy_foam(froth, point.noise, noise_width));
    if (site.is_flat) point.foam = max(point.foam, ramp(0.35, 0.45, point.whitewater));
#ifdef RIVER
    if (site.is_flat) return;
    Cascade cascade = cascade_at(point.drifting, point.footprint, point.churn);
    point.whitewater = max(point.whitewater, cascade.cover);
    point.foam_shade *= cascade.shade;
    vec3 lean = cascade.slope.x * normalize_or(site.course.along.xyz, UP) + cascade.slope.y * normalize_or(site.course.across.xyz, UP);
    point.normal = normalize(point.normal - lean);
#endif
}

Water describe(Site site) {
    Water point;
    point.position = site.position;
    point.pixel = site.pixel;
    point.screen_uv = site.pixel / view.size;
    point.to_eye = towards_eye(site.position);
    point.from_below = site.from_below;
    float froth;
    Wave wave = describe_shape(site, point, froth);
    describe_depths(site, wave.offset.y, point);
    describe_foam(site, froth, point);
    return point;
}

// The light that leaves a site towards the eye, in the style that is included.
vec3 shade_water(Site site) {
    Water point = describe(site);
    vec3 color = style(point);
#ifdef RIVER
    color *= mix(river_material(site.course).rgb, vec3(1.0), point.foam);
#endif
    return clamp(color, 0.0, MAX_RADIANCE);
}

// An authored colour is left as it is, until an endless sea has to meet the sky.
vec3 into_horizon(vec3 color, vec3 position) {
#ifdef ENDLESS
    vec3 horizon = sky_gradient(-towards_eye(position));
    float hidden = ramp(0.05, 1.0, light.haze * distance(position, view.eye));
    return mix(color, light.plain_sky ? horizon : tone_curve(horizon), hidden);
#else
    return color;
#endif
}

#endif
