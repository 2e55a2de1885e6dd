// Traces and shades the listed edge pixels at each of Vulkan's four standard sample positions.

#define ONE_OF_MANY_SAMPLES

#include "orbs/layer.glsl"
#include "orbs/look.glsl"

layout(local_size_x = 64) in;

const vec2 SAMPLE_POSITIONS[SAMPLES] = vec2[](vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875));

// Near its outline, a large body's depth can change by this many times the width of a pixel.
const float STEEPEST_SLOPE = 16.0;

layout(set = 2, binding = 5) readonly buffer Queue {
    uint workgroups[3];
    uint count;
} edge_queue;
layout(set = 2, binding = 6) readonly buffer Edges { uint edges[]; };

// Light and depth.
shared vec4 samples[64];

// The depths that the centres of a pixel and its neighbours met, with room for the curve of the orbs there.
vec2 expected_depths(ivec2 pixel) {
    vec4 beside = depths_beside(pixel);
    float own = depth_at(pixel), nearest = min(min(own, beside.w), min_component(beside.xyz));
    vec4 met = mix(beside, vec4(nearest), greaterThanEqual(beside, vec4(NOTHING)));
    float farthest = max(max(own < NOTHING ? own : nearest, met.w), max_component(met.xyz));
    float room = typical_radius + blend + STEEPEST_SLOPE * pixel_size_at(farthest);
    return vec2(nearest - room, farthest + room);
}

vec4 trace_sample(ivec2 pixel, vec2 within) {
    vec2 uv = (vec2(pixel) + within) / view.size, depths = expected_depths(pixel);
    Sight sight = sight_through(uv);
    float start = max(distance_to_depth(sight, depths.x), 0.0);
    // A ray that is already in the liquid there must start where it really does.
    if (is_inside(point_on(sight.ray, start))) start = 0.0;
    bool inside;
    float t = first_sighting(sight, start, distance_to_depth(sight, depths.y) - start, inside);
    float depth = depth_along(sight, t);
    if (!is_seen(uv, depth)) return vec4(0.0, 0.0, 0.0, NOTHING);
    return vec4(shade(sight.ray, t, spot_at(point_on(sight.ray, t)), inside), depth);
}

void store_pixel(ivec2 pixel, uint first) {
    vec4 sum = vec4(0.0);
    float nearest = NOTHING;
    uint coverage = 0u;
    for (uint index = 0u; index < SAMPLES; index++) {
        vec4 found = samples[first + index];
        if (found.a >= NOTHING) continue;
        // As in the resolve, a glint counts for no more than it will after the tone curve.
        sum += vec4(found.rgb, 1.0) / (1.0 + max(max_component(found.rgb) - SHOULDER, 0.0));
        nearest = min(nearest, found.a);
        coverage |= 1u << index;
    }
    imageStore(layer_depth, pixel, vec4(nearest));
    imageStore(layer_color, pixel, vec4(sum.rgb / max(sum.w, 1e-9), float(coverage)));
}

void main() {
    uint place = gl_GlobalInvocationID.x / SAMPLES, index = gl_GlobalInvocationID.x % SAMPLES;
    bool is_listed = place < edge_queue.count;
    ivec2 pixel = is_listed ? ivec2(edges[place] & 0xffffu, edges[place] >> 16u) : ivec2(0);
    if (is_listed) samples[gl_LocalInvocationIndex] = trace_sample(pixel, SAMPLE_POSITIONS[index]);
    barrier();
    if (is_listed && index == 0u) store_pixel(pixel, gl_LocalInvocationIndex);
}
