// Replaces the open sky on each pixel's receiver with what the bounces round it found.
//
// The solids round a receiver are taken to get the same light E as it does. If they hide a share h of the sky's light A,
// send B of their own, and have a mean albedo r over all directions, then E = A (1 - h) + B + r E.

#include "frame/color.glsl"
#include "frame/sky.glsl"
#include "rays/pooling.glsl"

// White walls that hide all the sky would keep their light for ever.
const float LEAST_LOST = 0.1;

layout(set = 1, binding = 5) uniform texture2D summed;
layout(set = 1, binding = 6, rgba16f) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    vec4 color = texelFetch(summed, pixel, 0), response = texelFetch(responses, pixel, 0);
    if (responds(response)) {
        Receiver own = restored_receiver(texelFetch(receivers, pixel, 0));
        Bounces found = pooled(pixel, own, ivec2(0, 1));
        vec3 open = ambient_light(own.normal);
        vec3 whole = (open * saturate(1.0 - found.sent.a) + found.sent.rgb) / max(1.0 - found.albedo, LEAST_LOST);
        // An edge's other paths may have found less light than the one that met the receiver.
        response.rgb *= min((color.rgb + 1e-6) / (response.rgb * open + 1e-6), 1.0);
        // The gloss is dimmed alike, in the hue of all the pixel's other light.
        vec3 rest = max(color.rgb - response.rgb * open, 0.0);
        float lost = saturate(1.0 - (luminance(whole) + 1e-6) / (luminance(open) + 1e-6)) * response.a;
        color.rgb = min(rest * saturate(1.0 - lost / (luminance(rest) + 1e-6)) + response.rgb * whole, MAX_RADIANCE);
    }
    imageStore(result, pixel, color);
}
