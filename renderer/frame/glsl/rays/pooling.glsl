// The mean of what a row of cells' bounces found, among those whose receivers lie alike.

#ifndef RAYS_POOLING
#define RAYS_POOLING

#include "frame/view.glsl"
#include "rays/receivers.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 1, binding = 1) uniform texture2D responses;
layout(set = 1, binding = 2) uniform texture2D receivers;
layout(set = 1, binding = 3) uniform texture2D bounced;
layout(set = 1, binding = 4) uniform texture2D albedos;

// As `rays/bounce.comp` writes them.
struct Bounces {
    vec4 sent;
    vec3 albedo;
    float count;
};

// From 1 for a receiver on the same plane to 0 for one that faces away or lies far off it.
float likeness(Receiver own, Receiver other, float tolerance) {
    float rise = abs(dot(other.position - own.position, own.normal));
    return ramp(0.3, 0.8, dot(own.normal, other.normal)) * ramp(2.0 * tolerance, tolerance, rise);
}

Bounces pooled(ivec2 pixel, Receiver own, ivec2 along) {
    float range = distance(own.position, view.eye), tolerance = 0.01 * range + 4.0 * pixel_size_at(range);
    // At the picture's edge the row moves inwards, and so still has every direction.
    ivec2 cells = (ivec2(view.size) + STRIDE - 1) / STRIDE;
    ivec2 first = pixel - along * (pixel - STRIDE * max(min((pixel + STRIDE / 2) / STRIDE - WEAVE / 2, cells - WEAVE), 0));
    vec4 sent = vec4(0.0), albedo = vec4(0.0);
    for (int tap = 0; tap < WEAVE; tap++) {
        ivec2 other = first + STRIDE * tap * along;
        if (!is_in_view(other) || !responds(texelFetch(responses, other, 0))) continue;
        vec4 found = texelFetch(albedos, other, 0);
        float weight = found.a * likeness(own, restored_receiver(texelFetch(receivers, other, 0)), tolerance);
        sent += weight * texelFetch(bounced, other, 0);
        albedo += weight * vec4(found.rgb, 1.0);
    }
    // A thin thing may lie between the cells' rays, and is then left under the open sky.
    float share = 1.0 / max(albedo.a, 1e-4);
    return Bounces(share * sent, share * albedo.rgb, albedo.a);
}

#endif
