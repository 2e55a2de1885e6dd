// Sends one ray from the receiver of each cell of the weave, as a matt surface scatters, and describes the solid that it meets.
// Clear things let it pass.

#include "rays/coats.glsl"
#include "rays/media.glsl"
#include "rays/nesting.glsl"
#include "rays/receivers.glsl"
#include "rays/sampling.glsl"
#include "frame/sky.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;

// In suns and skies. A brighter spot would show as one copy of a shadow for each direction.
const float BRIGHTEST = 8.0;
// Light goes about this many times the depth, down through water and back.
const float DOWN_AND_UP = 2.5;

layout(set = 2, binding = 0) uniform Bounce {
    vec3 sun;
    uint sample_number;
    float reach;        // over the distance from the camera
    uint open_water;    // the sheet that all below its level lies in, or AIR
};
layout(set = 2, binding = 1) uniform texture2D responses;
layout(set = 2, binding = 2) uniform texture2D receivers;
// The solid's glow and sunlight, and in alpha how much of the sky's light it hides: 1 on average, if it hides all.
layout(set = 2, binding = 3, rgba16f) writeonly uniform image2D bounced;
// Alpha counts the rays.
layout(set = 2, binding = 4, rgba16f) writeonly uniform image2D albedos;

// The sky whose mean is `ambient_light`.
vec3 ambient_from(vec3 direction) {
    return light.has_sky_image ? sky_from_image(direction, 0.5) : ambient_light(vec3(0.0, direction.y < 0.0 ? -1.0 : 1.0, 0.0));
}

void main() {
    // Neighbouring invocations take the same cell of neighbouring squares, so their rays run side by side.
    uint strand = gl_GlobalInvocationID.z;
    ivec2 pixel = STRIDE * (WEAVE * ivec2(gl_GlobalInvocationID.xy) + ivec2(int(strand) % WEAVE, int(strand) / WEAVE));
    if (!is_in_view(pixel) || !responds(texelFetch(responses, pixel, 0))) return;
    Receiver receiver = restored_receiver(texelFetch(receivers, pixel, 0));
    vec3 direction = matt_direction(receiver.normal, sobol(sample_number * uint(WEAVE * WEAVE) + strand, 0u));
    float farthest = reach * (view.orthographic ? length(view.down) : distance(receiver.position, view.eye));
    vec3 origin = receiver.position;
    Contact contact = find_contact(origin, direction, farthest, GROUND, false);

    vec4 sent = vec4(0.0);
    vec3 albedo = vec3(0.0);
    if (contact.passed == 0.0) {
        uint instance = contact.instance, coat = instances[instance].coat;
        MeshSpot spot = spot_met(instance, contact.triangle, origin, direction);
        vec3 position = origin + contact.distance * direction, normal = normalize_or(normal_at(instance, spot), -direction);
        vec3 color = base_color(coat, spot, 0.02).rgb;
        bool is_unlit = (coats[coat].flags & IS_UNLIT) != 0u;
        albedo = is_unlit ? vec3(0.0) : mix(min(color, 1.0), vec3(1.0), 0.04);

        float sunlight = is_unlit || max_component(light.sun_color) == 0.0 ? 0.0 : saturate(dot(normal, sun));
#ifdef SHADOWS
        if (sunlight > 0.0) sunlight *= find_contact(position + (0.01 * contact.distance + 1e-4 * farthest) * normal, sun, NOTHING, SHADES, true).passed;
#endif
        float depth = open_water == AIR ? 0.0 : max(min(media[open_water].level, origin.y) - position.y, 0.0);
        vec3 kept = exp(-DOWN_AND_UP * depth * (media[open_water].absorption + media[open_water].turbidity));
        albedo *= kept;
        vec3 ambient = ambient_light(receiver.normal), glow = kept * (is_unlit ? color : coats[coat].emission);
        sent.rgb = min(glow, 1.0 + BRIGHTEST * luminance(ambient + light.sun_color)) + albedo * sunlight * light.sun_color;
        sent.a = (luminance(ambient_from(direction)) + 1e-6) / (luminance(ambient) + 1e-6);
    }
    imageStore(bounced, pixel, min(sent, MAX_RADIANCE));
    imageStore(albedos, pixel, vec4(albedo, 1.0));
}
