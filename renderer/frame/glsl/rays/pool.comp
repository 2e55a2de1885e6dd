// Pools the bounces across the picture. `rays/indirect.comp` then pools them down it.

#include "rays/pooling.glsl"

layout(set = 1, binding = 5, rgba16f) writeonly uniform image2D pooled_bounced;
layout(set = 1, binding = 6, rgba16f) writeonly uniform image2D pooled_albedos;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, STRIDE);
    if (!is_in_view(pixel) || !responds(texelFetch(responses, pixel, 0))) return;
    Bounces row = pooled(pixel, restored_receiver(texelFetch(receivers, pixel, 0)), ivec2(1, 0));
    imageStore(pooled_bounced, pixel, row.sent);
    imageStore(pooled_albedos, pixel, vec4(row.albedo, row.count));
}
