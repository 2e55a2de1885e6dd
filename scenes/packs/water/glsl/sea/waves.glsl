// A spectral sea, and with SHORE its surf. `Shore::at` is the twin of their sum.

#ifndef SEA_WAVES
#define SEA_WAVES

#include "sea/surface.glsl"
#ifdef SHORE
#include "shore/surf.glsl"

// Of the differences that give the surf's slopes, in metres.
const float LEAST_NUDGE = 0.02;

// Rays undo the lip themselves, and look for the wave without it.
#ifdef NO_LIP
const float LIP_IN_SHAPE = 0.0;
#else
const float LIP_IN_SHAPE = 1.0;
#endif

// Whether the slope along a crest counts. It does not for a search, or for a ray that has been scattered.
#if defined(SUNLIGHT)
#define SHOWS_CRESTS false
#elif defined(RAYS_REFRACTOR)
#define SHOWS_CRESTS is_first_leg()
#else
#define SHOWS_CRESTS true
#endif

vec3 offset_of(Surf surf) { return surf.offset + LIP_IN_SHAPE * surf.thrown; }

Wave wave_of(Sounding here, Surf surf, float spacing, bool shows_crests) {
    if (here.share <= 0.0) return CALM;
    float nudge = max(LEAST_NUDGE, 0.5 * spacing);
    vec2 way = normalize(here.wave + 1e-9), sideways = vec2(-way.y, way.x);
    vec3 offset = offset_of(surf), onwards = (offset_of(surf_at(beside(here, nudge * way), 0.0, spacing)) - offset) / nudge, aside = vec3(0.0);
    if (shows_crests) aside = (offset_of(surf_at(beside(here, nudge * sideways), 0.0, spacing)) - offset) / nudge;
    return Wave(offset, CALM.along_x + way.x * onwards + sideways.x * aside, CALM.along_z + way.y * onwards + sideways.y * aside, 0.0);
}
#endif

// What a pixel of sea shows besides its shape.
struct Seascape {
    vec3 froth;      // dense foam, lace and bubbles
    float open;      // the share of the open sea's whitecaps that is left
    float swash;     // 1 where surf has its own edge on the sand
    float thinness;  // 1 where light comes through a breaker
    float shade;     // the share of light that is left in the creases of its whitewater
    vec2 tumbled;    // how far that has carried the pattern of its foam
};

Wave spectral_at(vec2 rest, float spacing) {
#ifdef SHORE
    Sounding here = sounding_at(rest);
    Surf surf = surf_at(here, 0.0, spacing);
    Wave wave = wave_of(here, surf, spacing, false), open = sea_at(rest, spacing, surf.gains.xyyy);
    return Wave(wave.offset + open.offset, wave.along_x + open.along_x - CALM.along_x, wave.along_z + open.along_z - CALM.along_z, 0.0);
#else
    return sea_at(rest, spacing, vec4(1.0));
#endif
}

// Gusts roughen the ripples in patches, and leave their mean square slope as it is.
float gust_at(vec2 rest, float pixel_size) {
    vec2 point = rest / waves.tile_width + waves.tile_origin;
    float level = log2(max(512.0 * pixel_size / waves.tile_width, 2.0));
    return sqrt(max(1.0 + 1.1 * noise_at(2.0 * point, level).w, 0.1));
}

Wave spectral_seen(vec2 rest, mat2 footprint, float pixel_size, out Seascape scape) {
    float gust = gust_at(rest, pixel_size);
    vec4 gains = vec4(1.0, 1.0, mix(1.0, gust, 0.6), gust);
    scape = Seascape(vec3(0.0), 1.0, 0.0, 0.0, 1.0, vec2(0.0));
#ifdef SHORE
    Sounding here = sounding_at(rest);
    Surf surf = surf_at(here, 0.0, pixel_size);
    float thinness = max(surf.lip, 0.65 * surf.steep * surf.hump * sqrt(surf.hump)), shade = 1.0 - 0.55 * surf.roller * ramp(0.4, -0.55, surf.lumps) * ramp(0.0, 0.4 * waves.greatest_height, surf.thickness);
    vec2 tumbled = -surf.roller * surf.offset.y * here.wave / max(length(here.wave), 1e-6);
    scape = Seascape(froth_of(here, surf), square(surf.gains.x), here.share * here.gentleness, thinness, shade, tumbled);
    gains *= vec4(surf.gains, sqrt(surf.gains.yy + 0.002));
    Wave wave = wave_of(here, surf, pixel_size, SHOWS_CRESTS), open = sea_seen(rest, footprint, gains);
    // Ripples gather and spread the light that comes through.
    scape.thinness *= clamp(1.0 + 1.6 * dot(vec2(open.along_x.y, open.along_z.y), normalize(here.wave + 1e-6)), 0.4, 1.6);
    // Small waves stand on the face of a breaker, however steep that is.
    vec3 up = normalize(wave_area(wave));
    wave.along_x += length(wave.along_x) * (open.along_x.y * up + (open.along_x.x - 1.0) * CALM.along_x);
    wave.along_z += length(wave.along_z) * (open.along_z.y * up + (open.along_z.z - 1.0) * CALM.along_z);
    return Wave(wave.offset + open.offset, wave.along_x, wave.along_z, open.lost_slope);
#else
    return sea_seen(rest, footprint, gains);
#endif
}

#endif
