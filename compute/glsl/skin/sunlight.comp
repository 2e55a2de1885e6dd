// Makes the sunlight that `photons.comp` has gathered into an image, as `Traced::sunlight` describes it.

#include "frame/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Stands for the light that was mirrored or thrown far, and for the sky that a clear body lets through.
const float SCATTERED = 0.12;

layout(set = 2, binding = 0) uniform Placement { vec3 group_origin; };
layout(set = 2, binding = 1) uniform Ground { float ground; };
layout(set = 2, binding = 2) readonly buffer Landed { uint landed[]; };
layout(set = 2, binding = 3) uniform texture2D hit_depth;
layout(set = 2, binding = 4, rgba16f) writeonly uniform image2D sunlight;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(texel)) return;
    uint first = 3u * uint(texel.x + int(view.size.x) * texel.y);
    vec3 bent = vec3(landed[first], landed[first + 1u], landed[first + 2u]) / 65536.0;
    float depth = texelFetch(hit_depth, texel, 0).r, straight = depth < NOTHING ? SCATTERED : 1.0;
    // Beside the shadow, light is only added from a little above the ground on.
    ViewRay ray = view_ray(pixel_uv(texel));
    float to_ground = (ground + group_origin.y - ray.origin.y) / min(ray.direction.y, -1e-3), extent = 2.0 * length(view.down);
    imageStore(sunlight, texel, vec4(min(straight + bent, 64.0), min(min(depth, to_ground - 0.05 * extent) / extent, 1.0)));
}
