// Undoes the waves' sideways displacement at each point of the grid, and bounds each block of the heights.

#include "relief/grid.glsl"
#ifdef SHORE
#include "shore/crest.glsl"
#endif

layout(local_size_x = BLOCK, local_size_y = BLOCK) in;

const int MAX_STEPS = 12;
// In cells.
const float NEAR_ENOUGH = 0.01;

layout(set = 2, binding = 0) uniform texture2D offsets;
layout(set = 2, binding = 1, rgba16f) writeonly uniform image2DArray relief;
layout(set = 2, binding = 2, rg32f) writeonly uniform image2D blocks;

shared vec2 ranges[BLOCK * BLOCK];

// The offset of the water that is over a point, by secants (Barzilai and Borwein 1988).
vec3 offset_over(ivec2 texel, vec2 ground) {
    vec3 best = texelFetch(offsets, texel, 0).xyz;
    vec2 shift = vec2(0.0), miss = best.xz;
    // A half float holds no more than this.
    float enough = square(NEAR_ENOUGH * gridded(ground).cell.y) + 1e-6 * length_squared(miss), gain = 1.0;
    for (int step = 0; step < MAX_STEPS && length_squared(miss) > enough; step++) {
        vec2 tried = shift + gain * miss;
        vec3 offset = textureLod(sampler2D(offsets, linear_repeat), uv_on_grid(gridded(ground - tried).place), 0.0).xyz;
        vec2 change = miss - offset.xz + tried;
        float secant = gain * dot(miss, change) / max(length_squared(change), 1e-20);
        if (length_squared(offset.xz - tried) < length_squared(miss) || secant < 0.0) {
            shift = tried;
            miss = offset.xz - tried;
            best = offset;
        }
        gain = secant > 0.0 ? clamp(secant, 0.2 * gain, 3.0) : 2.0;
    }
    return vec3(shift.x + miss.x, best.y, shift.y + miss.y);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 ground = ground_at(vec2(texel) + 0.5);
    vec3 offset = offset_over(texel, ground);
    vec2 range = offset.yy;
    float curl = 0.0;
#ifdef SHORE
    Crest crest = crest_near(ground);
    curl = crest.curl;
    if (curl > 0.0) range = with_lip(range, crest);
    imageStore(relief, ivec3(texel, 1), vec4(crest.ahead, crest.height, crest.trough, 0.0));
#endif
    imageStore(relief, ivec3(texel, 0), vec4(offset, curl));

    uint own = gl_LocalInvocationIndex;
    ranges[own] = range;
    for (uint apart = uint(BLOCK * BLOCK) / 2u; apart > 0u; apart /= 2u) {
        barrier();
        if (own < apart) ranges[own] = vec2(min(ranges[own].x, ranges[own + apart].x), max(ranges[own].y, ranges[own + apart].y));
    }
    if (own == 0u) imageStore(blocks, texel / BLOCK, ranges[0].xyxy);
}
