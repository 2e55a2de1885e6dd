// The frame of a card. Include this and define `paint`.
//
// Places are in metres from the card's origin, with y up. A distance is negative inside its shape.
// Paint is sRGB with premultiplied alpha, as on paper.

#ifndef BAR_CARD
#define BAR_CARD

#include "frame/hash.glsl"
#include "frame/material.glsl"

const float MM = 0.001;
const vec4 BLANK = vec4(0.0);

// The width of a pixel in metres, and the place on the card from 0 at its top left to 1.
float pixel;
vec2 card_uv;

vec4 paint(vec2 at);

vec4 over(vec4 under, vec3 color, float alpha) { return mix(under, vec4(color, 1.0), saturate(alpha)); }

// How much of the pixel a shape covers, and how much a line along its edge does.
float inside(float distance) { return saturate(0.5 - distance / pixel); }
float along(float distance, float width) { return inside(distance - width / 2.0) - inside(distance + width / 2.0); }

// The mip level for a texture whose texels are this many to the metre.
float level_for(float density) { return log2(max(pixel * density, 1.0)); }

// The captured picture behind a place.
vec3 backdrop(vec2 at) { return to_srgb(captured_color(uv_of(object.transform[3].xyz + vec3(at, 0.0))).rgb); }

// Three numbers from 0 to 1 for a cell of a lattice.
vec3 random_in(vec2 cell, uint seed) {
    uint bits = hash(uvec3(uvec2(ivec2(cell)), seed));
    return vec3((uvec3(bits) >> uvec3(0u, 10u, 20u)) & 1023u) / 1023.0;
}

float to_segment(vec2 at, vec2 from, vec2 to) {
    return distance(at, mix(from, to, saturate(dot(at - from, to - from) / length_squared(to - from))));
}

float to_box(vec2 at, vec2 half_size, float rounding) {
    vec2 beyond = abs(at) - half_size + rounding;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - rounding;
}

// Exact at the edge.
float to_ellipse(vec2 at, vec2 radii) {
    float scaled = length(at / radii);
    return scaled < 0.01 ? -min(radii.x, radii.y) : scaled * (scaled - 1.0) / length(at / (radii * radii));
}

vec2 turned(vec2 at, float angle) { return cos(angle) * at + sin(angle) * vec2(-at.y, at.x); }

vec4 shade(Surface surface) {
    pixel = pixel_size_at(depth_of(surface.position));
    card_uv = surface.uv;
    vec4 painted = paint(surface.offset.xy);
#if defined(CUTOUT) && defined(GEOMETRY)
    if (painted.a < 0.3) discard;
#endif
    vec3 color = painted.rgb / max(painted.a, 1e-5);
    // The frame blends linear light, in which thin dark paint would look thinner and thin pale paint thicker.
    float alpha = saturate(painted.a), bias = mix(1.0, -0.7, saturate(luminance(color)));
    return vec4(to_linear(min(color, 1.0)), alpha + bias * alpha * (1.0 - alpha));
}

#endif
