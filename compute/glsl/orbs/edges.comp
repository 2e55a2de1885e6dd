// Traces and shades the listed edge pixels at each of Vulkan's four standard sample positions.

#define ONE_OF_MANY_SAMPLES

#include "orbs/layer.glsl"
#include "orbs/look.glsl"

const uint SAMPLES_PER_WORKGROUP = SAMPLES * EDGES_PER_WORKGROUP;
layout(local_size_x = SAMPLES_PER_WORKGROUP) in;

const vec2 SAMPLE_POSITIONS[SAMPLES] = vec2[](vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875));

// In pixels. A sample may misplace the surface by some of this.
const float SAMPLE_WIDTH = 0.5;
// Near its outline, a large body's depth can change by this many times the width of a pixel.
const float STEEPEST_SLOPE = 16.0;
// In pixels. The samples of a smaller orb say how much it covers, and share one's light, as a pixel within it has no more.
const float LEAST_RADIUS_FOR_OWN_LIGHT = 4.0;

layout(set = 2, binding = 5) readonly buffer Queue {
    uint workgroups[3];
    uint count;
} edge_queue;
layout(set = 2, binding = 6) readonly buffer Edges { uint edges[]; };

struct Sample {
    float depth;
    bool inside;
    Spot spot;
    vec3 light;
};

shared Sample samples[SAMPLES_PER_WORKGROUP];
// The samples that are to be shaded, close together so that no thread idles among busy ones.
shared uint waiting[SAMPLES_PER_WORKGROUP];
shared uint waiting_count;

ivec2 pixel_of(uint thread) {
    uint edge = edges[gl_GlobalInvocationID.x / SAMPLES_PER_WORKGROUP * EDGES_PER_WORKGROUP + thread / SAMPLES];
    return ivec2(edge & 0xffffu, edge >> 16u);
}

vec2 sample_uv(uint thread) { return (vec2(pixel_of(thread)) + SAMPLE_POSITIONS[thread % SAMPLES]) / view.size; }

// The depths that the centres of a pixel and its neighbours met, with room for the curve of the orbs there.
vec2 expected_depths(ivec2 pixel) {
    vec4 beside = depths_beside(pixel);
    float own = depth_at(pixel), nearest = min(min(own, beside.w), min_component(beside.xyz));
    vec4 met = mix(beside, vec4(nearest), greaterThanEqual(beside, vec4(NOTHING)));
    float farthest = max(max(own < NOTHING ? own : nearest, met.w), max_component(met.xyz));
    float room = typical_radius + blend + STEEPEST_SLOPE * pixel_size_at(farthest);
    return vec2(nearest - room, farthest + room);
}

Sample trace_sample(uint thread) {
    vec2 uv = sample_uv(thread), depths = expected_depths(pixel_of(thread));
    Sight sight = sight_through(uv);
    float start = max(distance_to_depth(sight, depths.x), 0.0);
    float end = distance_to_depth(sight, depths.y), blur = SAMPLE_WIDTH * pixel_size_at(depths.y), t;
    bool inside;
    Effort effort = NO_EFFORT;
    // A ray that is already in the liquid there must start where it really does.
    for (int attempt = 0; attempt < 2; attempt++) {
        t = first_sighting(sight, start, end - start, blur, inside, effort);
        if (!inside || start == 0.0) break;
        start = 0.0;
    }
    float depth = depth_along(sight, t);
    if (!is_seen(uv, depth)) return Sample(NOTHING, false, to_spot(empty_mix()), vec3(0.0));
    return Sample(depth, inside, spot_at(point_on(sight.ray, t)), vec3(0.0));
}

// The sample whose light a covered one takes.
uint source_of(uint thread) {
#ifndef SKIN
    uint first = thread - thread % SAMPLES;
    while (first < thread && samples[first].depth >= NOTHING) first++;
    if (typical_radius < LEAST_RADIUS_FOR_OWN_LIGHT * pixel_size_at(samples[first].depth)) return first;
#endif
    return thread;
}

void shade_sample(uint thread) {
#ifdef SKIN
    // It is that of the sample which this thread traced, and may not be this one's.
    forget_latest_brick();
#endif
    Sight sight = sight_through(sample_uv(thread));
    samples[thread].light = shade(sight.ray, distance_to_depth(sight, samples[thread].depth), samples[thread].spot, samples[thread].inside);
}

void store_pixel(uint first) {
    vec4 sum = vec4(0.0);
    float nearest = NOTHING;
    uint coverage = 0u;
    for (uint index = 0u; index < SAMPLES; index++) {
        if (samples[first + index].depth >= NOTHING) continue;
        vec3 found = samples[source_of(first + index)].light;
        // As in the resolve, a glint counts for no more than it will after the tone curve.
        sum += vec4(found, 1.0) / (1.0 + max(max_component(found) - SHOULDER, 0.0));
        nearest = min(nearest, samples[first + index].depth);
        coverage |= 1u << index;
    }
    imageStore(layer_depth, pixel_of(first), vec4(nearest));
    imageStore(layer_color, pixel_of(first), vec4(sum.rgb / max(sum.w, 1e-9), float(coverage)));
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    bool is_listed = gl_GlobalInvocationID.x / SAMPLES < edge_queue.count;
    if (thread == 0u) waiting_count = 0u;
    if (is_listed) samples[thread] = trace_sample(thread);
    barrier();
    if (is_listed && samples[thread].depth < NOTHING && source_of(thread) == thread) waiting[atomicAdd(waiting_count, 1u)] = thread;
    barrier();
    if (thread < waiting_count) shade_sample(waiting[thread]);
    barrier();
    if (is_listed && thread % SAMPLES == 0u) store_pixel(thread);
}
