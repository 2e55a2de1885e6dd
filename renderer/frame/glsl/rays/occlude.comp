// Ambient occlusion: takes from each pixel the share of its skylight that the rays of 4x4 pixels found hidden.

#include "frame/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0) uniform texture2D developed;
layout(set = 1, binding = 1) uniform texture2D ambient;
layout(set = 1, binding = 2) uniform texture2D first_depth;
layout(set = 1, binding = 3, rgba16f) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 color = texelFetch(developed, pixel, 0);
    vec3 skylight = texelFetch(ambient, pixel, 0).rgb;
    float depth = texelFetch(first_depth, pixel, 0).r, tolerance = 0.02 * depth + 12.0 * pixel_size_at(depth);
    vec2 hidden = vec2(0.0, 1e-6);
    for (int tap = 0; tap < 16 && max_component(skylight) > 0.0; tap++) {
        ivec2 other = clamp(pixel + ivec2(tap & 3, tap >> 2) - 2, ivec2(0), ivec2(view.size) - 1);
        vec4 found = texelFetch(ambient, other, 0);
        bool is_alike = abs(texelFetch(first_depth, other, 0).r - depth) < tolerance && max_component(found.rgb) > 0.0;
        if (is_alike) hidden += vec2(found.a, 1.0);
    }
    imageStore(result, pixel, vec4(max(color.rgb - skylight * hidden.x / hidden.y, 0.0), color.a));
}
