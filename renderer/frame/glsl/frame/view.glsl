// Descriptor set 0: the view, the light and the captures.
//
// Positions are in world axes about the main camera. Depth is metres along the view's forward axis.
// A `uv` runs from 0 at the top left of the picture to 1.
// With ENGINE the view is another engine's, with that one's device depth, copy of colour, shadow maps and ambient light.

#ifndef FRAME_VIEW
#define FRAME_VIEW

#extension GL_EXT_samplerless_texture_functions : require

#include "frame/math.glsl"

// The depth where there is no surface, and the same in the half-float alpha of a colour capture.
const float NOTHING = 1e30;
const float NOTHING_HALF = 60000.0;

layout(set = 0, binding = 0) uniform View {
    mat4 view_projection;
    vec4 clip_plane;        // what lies on its negative side is left out
    vec3 eye;
    float near;             // metres
    vec3 forward;
    float far;              // of an orthographic view; a perspective one has no end
    vec3 right;             // from the picture's centre to its right edge, at one metre's depth
    bool orthographic;
    vec3 down;              // and to its bottom edge
    float time;             // seconds; starts again every hour
    vec3 world_origin;      // add this to a position to get world coordinates
    float mirror_height;    // y of the plane that `reflection` is mirrored in
    vec2 size;              // pixels
    bool has_reflection;
#ifdef ENGINE
    vec4 color_place;       // from a `uv` to that of `engine_color`: a scale, and then an offset
    vec2 corner;            // of the view in its target, in pixels
    float far_device_depth; // 0 or 1
    bool has_tone_curve;    // whether `tone_curve` is to come
#endif
} view;

layout(set = 0, binding = 1) uniform sampler linear_clamp;
layout(set = 0, binding = 2) uniform sampler linear_repeat;
layout(set = 0, binding = 3) uniform sampler anisotropic_repeat;
layout(set = 0, binding = 4) uniform samplerShadow shadow_compare;

// The depth of each pixel's farthest sample.
layout(set = 0, binding = 5) uniform texture2D scene_depth;
// Light, with the depth of the pixel's nearest sample in alpha.
layout(set = 0, binding = 6) uniform texture2D scene_color;
// The same for the mirror's view, which lines up with this one on the mirror's plane.
layout(set = 0, binding = 7) uniform texture2D reflection;
#ifdef ENGINE
layout(set = 0, binding = 8) uniform texture2DArray shadow_map;
// With ENGINE_COLOR it takes the place of the light in `scene_color`.
layout(set = 0, binding = 15) uniform texture2D engine_color;
#else
layout(set = 0, binding = 8) uniform texture2D shadow_map;
#endif
// Tiling fractal noise from about -1 to 1: a height, its slope along u and v, and a second height.
layout(set = 0, binding = 9) uniform texture2D noise_map;

// The sunlight that traced objects let through, and in alpha the depth from which they dim it.
layout(set = 0, binding = 11) uniform texture2D transmittance_map;

// What blended materials lay over the captures, with its opacity in alpha, and the depth of the nearest of it.
// They are read only with TRANSLUCENT, which is defined if there is any.
layout(set = 0, binding = 12) uniform texture2D translucent_color;
layout(set = 0, binding = 13) uniform texture2D translucent_depth;

// A panorama without its sun, more blurred at each level. It counts only with `light.has_sky_image`.
layout(set = 0, binding = 14) uniform texture2D sky_image;

const int MAX_LAMPS = 16;

layout(set = 0, binding = 10) uniform Light {
    mat4 shadow_projection;
    mat4 transmittance_projection;
    vec3 sun_direction;     // towards the sun
    float shadow_texel;     // metres; 0 without a shadow map
    vec3 sun_color;         // linear: what a white matt surface that faces it shows
    float clouds;           // their share of the sky
    vec3 zenith;            // linear
    float haze;             // per metre
    vec3 horizon;           // linear
    bool plain_sky;
    vec2 cloud_offset;      // tiles: (0.0006, 0.0002) time, modulo 1
    bool has_sky_image;
    float sky_turn;                 // is added to its u
    vec4 sky_harmonics[9];          // of the light that it gives a white matt surface
    vec4 lamp_places[MAX_LAMPS];    // in w, the radius
    vec4 lamp_colors[MAX_LAMPS];    // at one metre; in w, the cosine at the edge of its beam
    vec4 lamp_aims[MAX_LAMPS];      // in w, the cosine within which it is full
    int lamp_count;
#ifdef ENGINE
    mat4 layer_projections[4];      // of the shadow map's layers, the finest first
    vec4 layer_texels;              // metres
    vec3 ambient_above;
    int layer_count;
    vec3 ambient_below;
#endif
} light;

// A view that has none of these says so, as a software device takes both sides of a branch, and a GPU their registers.
#ifdef NO_SKY_IMAGE
#define HAS_SKY_IMAGE false
#else
#define HAS_SKY_IMAGE light.has_sky_image
#endif
#ifdef NO_LAMPS
#define LAMP_COUNT 0
#else
#define LAMP_COUNT light.lamp_count
#endif

// `direction` advances one metre of depth, so it is longer than 1 away from the picture's centre.
struct ViewRay {
    vec3 origin;
    vec3 direction;
};

ViewRay view_ray(vec2 uv) {
    vec3 across = (2.0 * uv.x - 1.0) * view.right + (2.0 * uv.y - 1.0) * view.down;
    return view.orthographic ? ViewRay(view.eye + across, view.forward) : ViewRay(view.eye, view.forward + across);
}

vec2 pixel_uv(ivec2 pixel) { return (vec2(pixel) + 0.5) / view.size; }
bool is_in_view(ivec2 pixel) { return all(lessThan(vec2(pixel), view.size)); }
float depth_of(vec3 position) { return dot(position - view.eye, view.forward); }
bool is_clipped(vec3 position) { return dot(vec4(position, 1.0), view.clip_plane) < 0.0; }

vec3 position_at(vec2 uv, float depth) {
    ViewRay ray = view_ray(uv);
    return ray.origin + depth * ray.direction;
}

vec2 uv_of(vec3 position) {
    vec4 clip = view.view_projection * vec4(position, 1.0);
    return 0.5 + 0.5 * clip.xy / max(clip.w, 1e-6);
}

vec3 towards_eye(vec3 position) {
    return view.orthographic ? -view.forward : normalize_or(view.eye - position, -view.forward);
}

// The width of a pixel in metres at a depth.
float pixel_size_at(float depth) {
    return 2.0 * length(view.down) / view.size.y * (view.orthographic ? 1.0 : depth);
}

float linear_depth(float device_depth) {
    if (device_depth <= 0.0) return NOTHING;
    return view.orthographic ? mix(view.far, view.near, device_depth) : view.near / device_depth;
}

float device_depth(float depth) {
    return saturate(view.orthographic ? (view.far - depth) / (view.far - view.near) : view.near / depth);
}

float captured_depth(vec2 uv) {
    ivec2 size = textureSize(scene_depth, 0);
    return texelFetch(scene_depth, clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1), 0).r;
}

vec4 captured_opaque(vec2 uv) {
    vec4 captured = textureLod(sampler2D(scene_color, linear_clamp), uv, 0.0);
#ifdef ENGINE_COLOR
    captured.rgb = textureLod(sampler2D(engine_color, linear_clamp), uv * view.color_place.xy + view.color_place.zw, 0.0).rgb;
#endif
    return captured;
}

struct Translucent {
    vec3 color;
    float opacity;
    float depth;
};

// The blended things at `uv`, if they lie beyond a depth.
Translucent captured_translucent(vec2 uv, float beyond) {
#ifdef TRANSLUCENT
    vec4 color = textureLod(sampler2D(translucent_color, linear_clamp), uv, 0.0);
    vec4 depths = textureGather(sampler2D(translucent_depth, linear_clamp), uv, 0);
    float depth = min(min(depths.x, depths.y), min(depths.z, depths.w));
    if (color.a > 0.0 && depth > beyond && depth < NOTHING) return Translucent(color.rgb / color.a, color.a, depth);
#endif
    return Translucent(vec3(0.0), 0.0, NOTHING);
}

// Like `captured_depth`, but a thing beyond a depth that is more opaque than not counts too.
float captured_front(vec2 uv, float beyond) {
    Translucent front = captured_translucent(uv, beyond);
    return front.opacity > 0.5 ? front.depth : captured_depth(uv);
}

vec4 captured_color(vec2 uv) {
    vec4 behind = captured_opaque(uv);
    Translucent front = captured_translucent(uv, 0.0);
    return front.opacity > 0.0 ? vec4(mix(behind.rgb, front.color, front.opacity), min(behind.a, front.depth)) : behind;
}

vec4 captured_reflection(vec2 uv) { return textureLod(sampler2D(reflection, linear_clamp), uv, 0.0); }
vec4 noise_at(vec2 uv, float level) { return textureLod(sampler2D(noise_map, linear_repeat), uv, level); }

#endif
