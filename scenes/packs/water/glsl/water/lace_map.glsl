// How near each point is to the wall of a bubble, at two sizes, and the height of whitewater's billows.

#ifndef WATER_LACE_MAP
#define WATER_LACE_MAP

#include "frame/view.glsl"

layout(set = 1, binding = 11) uniform texture2D lace_map;

// From about -0.6 in a crease to 0.6. `width` is the share of the tile that a sample covers.
float billows_at(vec2 uv, float width) {
    return textureLod(sampler2D(lace_map, linear_repeat), uv, log2(max(width * float(textureSize(lace_map, 0).x), 1.0))).z;
}

#endif
