// Lays shaded orbs into an engine's target, sample by sample.

#include "port/target.glsl"

layout(set = 1, binding = 0) uniform texture2D layer_depth;
layout(set = 1, binding = 1) uniform texture2D layer_color;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy - view.corner);
    vec4 color = texelFetch(layer_color, pixel, 0);
    if ((int(color.a) >> (gl_SampleID & 3) & 1) == 0) discard;
    vec4 clip = within_range(position_at(pixel_uv(pixel), texelFetch(layer_depth, pixel, 0).r));
    gl_FragDepth = clip.z / clip.w;
    out_color = vec4(color.rgb, 1.0);
}
