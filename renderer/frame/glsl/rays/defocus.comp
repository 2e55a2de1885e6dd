// Blurs one sample as a small lens would. All its pixels have looked through one point, so a bright spot that is out of
// focus would otherwise show as a sharp copy for each sample.

#include "frame/shadow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int TAPS = 24;
// In metres. The sky is taken to be this far away.
const float FARTHEST = 1e6;

layout(set = 1, binding = 0) uniform Aperture {
    float lens_radius;
    float focus;
};
layout(set = 1, binding = 1) uniform texture2D sharp;
layout(set = 1, binding = 2) uniform texture2D first_depth;
layout(set = 1, binding = 3, rgba16f) writeonly uniform image2D result;

// The radius of its circle of confusion, in pixels.
float blur_at(ivec2 pixel) {
    float depth = min(texelFetch(first_depth, pixel, 0).r, FARTHEST);
    return min(lens_radius * abs(1.0 - depth / focus) / pixel_size_at(depth), float(TAPS));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    float radius = blur_at(pixel), total = 1.0;
    vec4 sum = texelFetch(sharp, pixel, 0);
    for (int tap = 1; tap < TAPS && radius > 0.5; tap++) {
        vec2 offset = radius * disc_tap(tap, TAPS);
        ivec2 other = pixel + ivec2(round(offset));
        if (any(lessThan(other, ivec2(0))) || !is_in_view(other)) continue;
        // What is nearer to the focus spreads its light less far, and more thickly.
        float spread = min(blur_at(other), radius), weight = spread < length(offset) ? 0.0 : square(radius / spread);
        sum += weight * texelFetch(sharp, other, 0);
        total += weight;
    }
    imageStore(result, pixel, sum / total);
}
