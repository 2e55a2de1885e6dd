// Lays a traced object into a view with its depth and coverage.

#include "frame/view.glsl"

layout(set = 1, binding = 0) uniform texture2D layer_depth;
layout(set = 1, binding = 1) uniform texture2D layer_color;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(layer_color, pixel, 0);
    float depth = texelFetch(layer_depth, pixel, 0).r;
#ifdef GEOMETRY
    if (depth >= NOTHING) discard;
#elif defined(SAMPLE_SHADED)
    // Slower, but naga cannot translate gl_SampleMask.
    if ((int(color.a) >> gl_SampleID & 1) == 0) discard;
#else
    if (color.a == 0.0) discard;
    gl_SampleMask[0] = int(color.a);
#endif
    gl_FragDepth = device_depth(depth);
    out_color = vec4(color.rgb, 1.0);
}
