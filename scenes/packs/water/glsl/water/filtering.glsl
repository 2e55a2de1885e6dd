// Filtering over a pixel, in any stage. A fragment stage measures how things change from pixel to pixel by itself.
// Any other defines NO_DERIVATIVES, and gives a footprint: its columns are the change of a coordinate to the next pixel
// across, and to the next one down.

#ifndef WATER_FILTERING
#define WATER_FILTERING

#include "frame/view.glsl"

// A tiling map.
vec4 filtered(texture2D map, vec2 uv, mat2 footprint) {
#ifndef NO_DERIVATIVES
    return texture(sampler2D(map, anisotropic_repeat), uv);
#else
    return textureGrad(sampler2D(map, anisotropic_repeat), uv, footprint[0], footprint[1]);
#endif
}

// How much a value changes over a pixel.
float width_of(float value, float estimate) {
#ifndef NO_DERIVATIVES
    return fwidth(value);
#else
    return estimate;
#endif
}

#endif
