// What a seabed does to the waves that cross it. The pack's `shore/chart.rs` makes it.

#ifndef SHORE_CHART
#define SHORE_CHART

#include "frame/view.glsl"
#include "water/wave_uniforms.glsl"

layout(set = 1, binding = 29) uniform texture2D chart_waves;
layout(set = 1, binding = 30) uniform texture2DArray chart_ways;

struct Sounding {
    float phase;       // of the waves at time zero
    float gain;        // their height over the open sea's, if they do not break
    float survivor;    // the highest wave of the open sea that gets here whole
    float depth;       // negative on land
    vec2 wave;         // radians a metre
    float share;       // how far the open sea has given way to surf
    float shelter;     // the share of the open sea's height that is left
    float plunge;      // from 0 where a wave spills to 1 where it curls
    float gentleness;  // 1 where it runs up the ground
    float rock;        // 1 by a steep waterline
    float across;
    vec2 rest;
    mat2x4 slopes;     // of the first four
};

vec4 charted(vec2 rest, float layer) {
    vec2 uv = ((rest - waves.chart_corner) / waves.chart_spacing + 0.5) / vec2(textureSize(chart_waves, 0));
    return textureLod(sampler2DArray(chart_ways, linear_clamp), vec3(uv, layer), 0.0);
}

Sounding sounding_at(vec2 rest) {
    vec2 point = (rest - waves.chart_corner) / waves.chart_spacing, size = vec2(textureSize(chart_waves, 0));
    ivec2 first = ivec2(clamp(floor(point), vec2(0.0), size - 2.0));
    vec2 within = clamp(point - vec2(first), 0.0, 1.0);
    // A filter's weights are too coarse for the phase.
    vec4 near = texelFetch(chart_waves, first, 0), near_rise = texelFetch(chart_waves, first + ivec2(1, 0), 0) - near;
    vec4 far = texelFetch(chart_waves, first + ivec2(0, 1), 0), far_rise = texelFetch(chart_waves, first + 1, 0) - far;
    near += within.x * near_rise;
    far += within.x * far_rise;
    mat2x4 slopes = mat2x4(mix(near_rise, far_rise, within.y), far - near) / waves.chart_spacing;
    vec4 wave = mix(near, far, within.y), way = charted(rest, 0.0), bed = charted(rest, 1.0);
    return Sounding(wave.x, wave.y, wave.z, wave.w, way.xy, way.z, way.w, bed.x, bed.y, bed.z, dot(waves.across, rest - waves.chart_corner), rest, slopes);
}

// A short way from one, without reading the chart again.
Sounding beside(Sounding here, vec2 step) {
    vec4 change = here.slopes * step;
    here.phase += change.x;
    here.gain += change.y;
    here.survivor += change.z;
    here.depth += change.w;
    here.across += dot(waves.across, step);
    here.rest += step;
    return here;
}

// Some of that alone. The first is the way that the waves run.
vec2 way_at(vec2 rest) { return normalize(charted(rest, 0.0).xy + 1e-9); }
vec2 plunge_and_survivor(vec2 rest) { return charted(rest, 1.0).xw; }

#endif
