// Gives a host the frame's light and depth. Where nothing covers its own solids, their depth and alpha stay to the bit.

#include "host/depth.glsl"

// Of its depth. Anything nearer than the host's solid by less is that solid, rounded.
const float SAME_WITHIN = 1e-5;

layout(set = 1, binding = 1) uniform texture2D color;
layout(set = 1, binding = 2) uniform texture2D device_depths;
layout(set = 1, binding = 3) uniform texture2D radiance;
layout(set = 1, binding = 4) uniform texture2D drawn_depth;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float stored = texelFetch(device_depths, pixel, 0).r, drawn = texelFetch(drawn_depth, pixel, 0).r;
    bool is_covered = drawn < (1.0 - SAME_WITHIN) * from_host(stored);
    gl_FragDepth = is_covered ? to_host(drawn) : stored;
    out_color = vec4(texelFetch(radiance, pixel, 0).rgb, is_covered ? 1.0 : texelFetch(color, pixel, 0).a);
}
