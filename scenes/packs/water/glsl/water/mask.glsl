// Volumes that water keeps out of. Each is a map of its floor and ceiling over its own box.

#ifndef WATER_MASK
#define WATER_MASK

#include "frame/view.glsl"

const int MAX_MASKS = 16;

layout(set = 1, binding = 4) uniform Masks {
    mat4 to_box[MAX_MASKS];   // from the view's space to the unit cube
    int mask_count;
};
// The maps, one under another.
layout(set = 1, binding = 5) uniform texture2D mask_maps;

// Whether a point is in any mask from `first` up to `end`.
bool is_in_masks(vec3 position, int first, int end) {
    for (int index = first; index < end; index++) {
        vec3 local = (to_box[index] * vec4(position, 1.0)).xyz;
        if (max_component(abs(local - 0.5)) > 0.5) continue;
        float edge = 0.5 / float(textureSize(mask_maps, 0).x);
        vec2 uv = vec2(local.x, (float(index) + clamp(local.z, edge, 1.0 - edge)) / float(mask_count));
        vec2 span = textureLod(sampler2D(mask_maps, linear_clamp), uv, 0.0).xy;
        if (local.y >= span.x && local.y <= span.y) return true;
    }
    return false;
}

bool is_masked(vec3 position) { return is_in_masks(position, 0, mask_count); }

#endif
