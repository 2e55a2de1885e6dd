// An engine's shadow map, whose layers are cascades. It is part of `frame/shadow.glsl`.

// From 0 in the shadow of a mesh to 1, by the finest layer that holds the point.
float sun_past_solids(vec3 position, vec3 normal, float softness) {
    float radius = softness * SHADOW_RADIUS / float(textureSize(shadow_map, 0).x);
    for (int layer = 0; layer < light.layer_count; layer++) {
        vec3 lift = light.layer_texels[layer] * (1.2 * SHADOW_RADIUS * normal + light.sun_direction);
        vec3 clip = (light.layer_projections[layer] * vec4(position + lift, 1.0)).xyz;
        if (max(abs(clip.x), abs(clip.y)) > 1.0 - 2.0 * radius) continue;
        if (layer + 1 < light.layer_count && clip.z != saturate(clip.z)) continue;
        float visible = 0.0;
        for (int tap = 0; tap < SHADOW_TAPS; tap++) {
            vec2 uv = 0.5 + 0.5 * clip.xy + radius * disc_tap(tap, SHADOW_TAPS);
            visible += texture(sampler2DArrayShadow(shadow_map, shadow_compare), vec4(uv, layer, saturate(clip.z)));
        }
        return visible / float(SHADOW_TAPS);
    }
    return 1.0;
}
