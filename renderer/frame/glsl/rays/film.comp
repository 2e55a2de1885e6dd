// Adds a sample to the mean of those before it.
//
// With MOVING, that mean is taken from where each point was, and is held to the light that is now round the pixel
// (Salvi 2016). So it leaves no ghost on water, whose picture does not move as its surface does.

#include "rays/earlier.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// In standard deviations.
const float MOST_STRAY = 1.0;

layout(set = 1, binding = 0) uniform Film { float new_share; };
layout(set = 1, binding = 1) uniform texture2D fresh;
layout(set = 1, binding = 3) uniform texture2D earlier;
layout(set = 1, binding = 4, rgba32f) writeonly uniform image2D mean;
layout(set = 1, binding = 5, rgba16f) writeonly uniform image2D result;

ivec2 clamped(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(view.size) - 1); }

// A Catmull-Rom spline's weight, which blurs less than a linear one as it is applied again and again.
vec2 spline_weight(vec2 gap) {
    return mix(2.0 + gap * (-4.0 + gap * (2.5 - 0.5 * gap)), 1.0 + gap * gap * (1.5 * gap - 2.5), lessThan(gap, vec2(1.0)));
}

// What the earlier frames can be trusted to add, or else `now`.
vec4 remembered(ivec2 pixel, vec4 now) {
    vec4 sum = vec4(0.0), squares = vec4(0.0), found = vec4(0.0);
    // An edge moves with its nearer side.
    ivec2 nearest = pixel;
    for (int tap = 0; tap < 9; tap++) {
        ivec2 other = clamped(pixel + ivec2(tap % 3, tap / 3) - 1);
        vec4 color = texelFetch(fresh, other, 0);
        sum += color / 9.0;
        squares += color * color / 9.0;
        if (texelFetch(first_depth, other, 0).r < texelFetch(first_depth, nearest, 0).r) nearest = other;
    }
    vec4 clip = earlier_place(pixel, nearest);
    if (max(abs(clip.x), abs(clip.y)) >= clip.w) return now;

    vec2 place = (0.5 + 0.5 * clip.xy / clip.w) * view.size - 0.5;
    for (int tap = 0; tap < 16; tap++) {
        vec2 node = floor(place) + vec2(tap & 3, tap >> 2) - 1.0, weights = spline_weight(abs(node - place));
        found += weights.x * weights.y * texelFetch(earlier, clamped(ivec2(node)), 0);
    }
    vec4 stray = MOST_STRAY * sqrt(max(squares - sum * sum, 0.0));
    return max(clamp(found, min(sum - stray, now), max(sum + stray, now)), 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 color = texelFetch(fresh, pixel, 0);
#ifdef MOVING
    color = mix(remembered(pixel, color), color, new_share);
#else
    if (new_share < 1.0) color = mix(texelFetch(earlier, pixel, 0), color, new_share);
#endif
    imageStore(mean, pixel, color);
    imageStore(result, pixel, color);
}
