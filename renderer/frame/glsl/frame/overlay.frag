// Lays a deferred draw's light into the samples that it covers.

#include "frame/overlay.glsl"
#include "frame/view.glsl"

layout(set = 1, binding = 0) uniform texture2D overlay;

layout(location = 0) out vec4 out_color;

void main() {
    Overlay pixel = overlay_in(texelFetch(overlay, ivec2(gl_FragCoord.xy), 0));
    gl_SampleMask[0] = pixel.covered;
#ifdef BLENDED
    out_color = vec4(pixel.light, pixel.opacity);
#else
    out_color = vec4(pixel.light, pixel.lit_share);
#endif
}
