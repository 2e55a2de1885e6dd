// What a rippled surface shows of the colour capture and the planar reflection.

#ifndef WATER_LOOKUPS
#define WATER_LOOKUPS

#include "frame/view.glsl"

// How far a ray that finds nothing in the mirror is followed, in metres.
const float FAR_AWAY = 300.0;

// Where the captures hold what is seen through the surface. The normal's tilt shifts it, by more in deeper water.
vec2 refracted_uv(vec3 position, vec2 uv, vec3 normal, float strength) {
    float own_depth = depth_of(position), behind = captured_front(uv, own_depth);
    vec3 shift = -0.45 * strength * min(behind - own_depth, 2.5) * vec3(normal.x, 0.3 * normal.z, normal.z);
    vec2 room = min(uv, 1.0 - uv), offset = uv_of(position + shift) - uv_of(position);
    vec2 shifted = uv + offset * room / max(room + abs(offset), 1e-6);

    // No sample under the filter may be in front of the water or above it.
    vec4 depths = textureGather(sampler2D(scene_color, linear_clamp), shifted, 3);
    float nearest = min(min(depths.x, depths.y), min(depths.z, depths.w));
    return nearest > own_depth && position_at(shifted, nearest).y < position.y ? shifted : uv;
}

// The colour there, with its depth in alpha.
vec4 refracted_scene(vec3 position, vec2 uv, vec3 normal, float strength) {
    uv = refracted_uv(position, uv, normal, strength);
    Translucent front = captured_translucent(uv, depth_of(position));
    return vec4(mix(captured_opaque(uv).rgb, front.color, front.opacity), captured_front(uv, depth_of(position)));
}

// What a reflected ray finds in the mirror, and in alpha how far away; NOTHING for the sky.
//
// The ray starts on the real wave and runs as far as the mirror's depth says. So a near thing is hardly displaced,
// and stays attached to its reflection.
vec4 reflected_scene(vec3 position, vec3 direction) {
    if (!view.has_reflection) return vec4(0.0, 0.0, 0.0, NOTHING);
    float side = sign(view.eye.y - view.mirror_height), own_depth = depth_of(position);
    float least_height = 1.5 * pixel_size_at(own_depth), reach = 0.0;
    vec4 seen;
    for (int refinement = 0; refinement < 3; refinement++) {
        vec3 point = position + reach * direction;
        point.y = view.mirror_height - side * max(side * (point.y - view.mirror_height), least_height);
        vec2 uv = uv_of(point);
        seen = captured_reflection(uv);
        float found = min(distance(position_at(uv, seen.a), position), FAR_AWAY);
        reach = refinement == 0 || seen.a < 0.99 * NOTHING_HALF ? found : reach;
    }
    return vec4(seen.rgb, seen.a < 0.99 * NOTHING_HALF ? reach : NOTHING);
}

#endif
