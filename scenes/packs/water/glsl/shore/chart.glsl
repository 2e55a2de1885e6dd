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
};

Sounding sounding_at(vec2 rest) {
    vec2 point = (rest - waves.chart_corner) / waves.chart_spacing, size = vec2(textureSize(chart_waves, 0));
    ivec2 first = ivec2(clamp(floor(point), vec2(0.0), size - 2.0));
    vec2 within = clamp(point - vec2(first), 0.0, 1.0), uv = (point + 0.5) / size;
    // A filter's weights are too coarse for the phase.
    vec4 near = mix(texelFetch(chart_waves, first, 0), texelFetch(chart_waves, first + ivec2(1, 0), 0), within.x);
    vec4 far = mix(texelFetch(chart_waves, first + ivec2(0, 1), 0), texelFetch(chart_waves, first + 1, 0), within.x);
    vec4 wave = mix(near, far, within.y), way = textureLod(sampler2DArray(chart_ways, linear_clamp), vec3(uv, 0.0), 0.0);
    vec4 bed = textureLod(sampler2DArray(chart_ways, linear_clamp), vec3(uv, 1.0), 0.0);
    return Sounding(wave.x, wave.y, wave.z, wave.w, way.xy, way.z, way.w, bed.x, bed.y, bed.z, dot(waves.across, rest - waves.chart_corner));
}

#endif
