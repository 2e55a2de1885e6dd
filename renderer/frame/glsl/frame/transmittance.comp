// Adds one traced object, as the sun sees it, to the transmittance map: the light that gets through such objects.

#include "frame/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 0) uniform Caster {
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
    vec4 through = textureLod(sampler2D(earlier, linear_clamp), pixel_uv(pixel), 0.0);
#ifdef GATHERED
    vec4 own = texelFetch(sunlight, pixel, 0);
    through = vec4(through.rgb * own.rgb, min(through.a, own.a));
#else
    float depth = texelFetch(hit_depth, pixel, 0).r;
    if (depth < NOTHING) {
        // A lens throws the light from its rim towards its middle.
        float facing = saturate(-dot(texelFetch(hit_normal, pixel, 0).xyz, view.forward));
        through = vec4(through.rgb * transmission * (0.25 + 2.2 * pow(facing, 10.0)), min(through.a, depth / depth_range));
    }
#endif
    imageStore(result, pixel, through);
}
