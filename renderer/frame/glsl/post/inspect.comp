// Shows an intermediate image. SHOW names one of the functions below.

#extension GL_EXT_samplerless_texture_functions : require

#include "frame/color.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// The depth in metres that shows as middle grey.
const float MIDDLE_DEPTH = 10.0;

#ifdef MSAA
layout(binding = 0) uniform texture2DMS source;
#else
layout(binding = 0) uniform texture2D source;
#endif
layout(binding = 1, rgba8) writeonly uniform image2D shown;

vec3 show_linear_depth(vec4 texel) { return vec3(MIDDLE_DEPTH / (MIDDLE_DEPTH + texel.r)); }
// Perspective depth crowds towards 0 and orthographic depth towards 1, so both ends are stretched.
vec3 show_device_depth(vec4 texel) { return vec3(texel.r > 0.9 ? pow(texel.r, 100.0) : pow(texel.r, 0.15)); }
vec3 show_as_stored(vec4 texel) { return texel.rgb; }
vec3 show_normal(vec4 texel) { return texel.xyz == vec3(0.0) ? vec3(0.0) : 0.5 + 0.5 * texel.xyz; }
vec3 show_light(vec4 texel) { return to_srgb(tone_curve(texel.rgb)); }

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(shown)))) return;
    imageStore(shown, pixel, vec4(SHOW(texelFetch(source, pixel, 0)), 1.0));
}
