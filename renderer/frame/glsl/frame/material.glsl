// The frame of a material. Include this, declare parameters and textures in set 1, and define `shade`.

#ifndef FRAME_MATERIAL
#define FRAME_MATERIAL

#include "frame/color.glsl"
#include "frame/lighting.glsl"
#include "frame/object.glsl"

struct Surface {
    vec3 position;    // about the main camera
    vec3 offset;      // from the mesh's origin, in metres along world axes
    vec3 normal;      // on the side that is seen
    vec2 uv;
    vec4 color;       // of the vertices
    vec2 screen_uv;   // where to read the captures
};

// Linear light, and opacity if the material is transparent. With CUTOUT defined, its `discard` also cuts shadows.
vec4 shade(Surface surface);

layout(location = 0) in vec3 surface_offset;
layout(location = 1) in vec3 surface_normal;
layout(location = 2) in vec2 surface_uv;
layout(location = 3) in vec4 surface_color;
#ifndef DEPTH_ONLY
layout(location = 0) out vec4 out_color;
#endif

// A transparent material covers that share of the shadow map's texels, in Bayer's 4x4 order, which the filter evens out.
float bayer_threshold(ivec2 texel) {
    ivec2 ranks = 2 * ((ivec2(texel.x ^ texel.y) >> ivec2(0, 1)) & 1) + ((ivec2(texel.y) >> ivec2(0, 1)) & 1);
    return (float(4 * ranks.x + ranks.y) + 0.5) / 16.0;
}

void main() {
    vec3 position = surface_offset + object.transform[3].xyz;
#if defined(CLIPPED) && !defined(DEPTH_ONLY)
    // The rest of a quad that is this far past the plane is cut too, and needs no derivatives.
    float kept = dot(vec4(position, 1.0), view.clip_plane);
    if (kept < -2.0 * fwidth(kept)) discard;
#endif
    vec3 normal = normalize_or(gl_FrontFacing ? surface_normal : -surface_normal, vec3(0.0, 1.0, 0.0));
    Surface surface = Surface(position, surface_offset, normal, surface_uv, surface_color, gl_FragCoord.xy / view.size);
#if defined(CUTOUT) || defined(DITHERED) || !(defined(DEPTH_ONLY) || defined(GEOMETRY))
    vec4 shaded = shade(surface);
#endif
#ifdef DITHERED
    if (shaded.a <= bayer_threshold(ivec2(gl_FragCoord.xy))) discard;
#endif
#ifdef CLIPPED
    if (is_clipped(position)) discard;
#endif
#if defined(GEOMETRY)
    out_color = vec4(normal, 1.0);
#elif !defined(DEPTH_ONLY)
    vec3 radiance = clamp(shaded.rgb, 0.0, MAX_RADIANCE);
    out_color = object.blended ? vec4(radiance, 1.0) * saturate(shaded.a) : vec4(radiance, object.lit_share);
#endif
}

#endif
