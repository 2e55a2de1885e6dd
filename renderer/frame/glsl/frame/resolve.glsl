// The frame of a resolve. Include this and define the two functions; a medium such as fog acts on each sample here,
// so that its edges stay as smooth as the geometry's.

#ifndef FRAME_RESOLVE
#define FRAME_RESOLVE

#include "frame/samples.glsl"

// Called once for a pixel, before its samples.
void begin_pixel(vec2 uv);
// What reaches the eye of a sample. Alpha is the share that the tone curve applies to.
vec4 filter_sample(vec4 color, float depth);

layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    begin_pixel(pixel_uv(pixel));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int index = 0; index < SAMPLES; index++) {
        vec4 color = filter_sample(sample_color(pixel, index), sample_depth(pixel, index));
        sum += color * sample_weight(color);
        total += sample_weight(color);
    }
    vec4 resolved = sum / total;
    Translucent front = captured_translucent(pixel_uv(pixel), 0.0);
    if (front.opacity > 0.0) resolved = mix(resolved, filter_sample(vec4(front.color, 1.0), front.depth), front.opacity);
    imageStore(result, pixel, resolved);
}

#endif
