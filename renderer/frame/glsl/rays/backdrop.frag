// Lays a traced picture into a view with its depth, for what rays cannot see to be drawn over.

#include "frame/view.glsl"

layout(set = 1, binding = 0) uniform texture2D layer_depth;
layout(set = 1, binding = 1) uniform texture2D layer_color;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(layer_depth, pixel, 0).r;
    gl_FragDepth = depth < NOTHING ? device_depth(depth) : 0.0;
    out_color = texelFetch(layer_color, pixel, 0);
}
