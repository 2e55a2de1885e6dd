// Where the frame before showed what this one shows.

#ifndef RAYS_EARLIER
#define RAYS_EARLIER

#include "frame/view.glsl"

// In metres. The sky is taken to be this far away.
const float FARTHEST = 1e6;

layout(set = 1, binding = 6) uniform Earlier { mat4 earlier_projection; };
layout(set = 1, binding = 7) uniform texture2D first_depth;
layout(set = 1, binding = 8) uniform texture2D retreat;

// In clip space, for a pixel that moves as `like` does.
vec4 earlier_place(ivec2 pixel, ivec2 like) {
    vec3 way = texelFetch(retreat, min(like, textureSize(retreat, 0) - 1), 0).xyz;
    return earlier_projection * vec4(position_at(pixel_uv(pixel), min(texelFetch(first_depth, like, 0).r, FARTHEST)) + way, 1.0);
}

#endif
