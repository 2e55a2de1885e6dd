// Adds one traced object, as the sun sees it, to the map of the light that gets through such objects.

#include "frame/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0) uniform Veil {
    vec3 transmission;
    float depth_range;
};
#ifdef GATHERED
layout(set = 1, binding = 1) uniform texture2D sunlight;
#else
layout(set = 1, binding = 1) uniform texture2D hit_depth;
layout(set = 1, binding = 2) uniform texture2D hit_normal;
#endif
layout(set = 1, binding = 3) uniform texture2D earlier;
layout(set = 1, binding = 4, rgba16f) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 veil = textureLod(sampler2D(earlier, linear_clamp), pixel_uv(pixel), 0.0);
#ifdef GATHERED
    vec4 own = texelFetch(sunlight, pixel, 0);
    veil = vec4(veil.rgb * own.rgb, min(veil.a, own.a));
#else
    float depth = texelFetch(hit_depth, pixel, 0).r;
    if (depth < NOTHING) {
        // A lens throws the light from its rim towards its middle.
        float facing = saturate(-dot(texelFetch(hit_normal, pixel, 0).xyz, view.forward));
        veil = vec4(veil.rgb * transmission * (0.25 + 2.2 * pow(facing, 10.0)), min(veil.a, depth / depth_range));
    }
#endif
    imageStore(result, pixel, veil);
}
