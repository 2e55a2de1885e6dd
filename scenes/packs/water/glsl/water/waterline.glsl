// Which side of the surface each pixel of the lens is on.

#ifndef WATER_WATERLINE
#define WATER_WATERLINE

#include "water/volume.glsl"
#include "water/waves.glsl"

// How far under the waves a pixel's point on the near plane is, in heights of the picture. Negative in the air.
float submersion(vec2 uv) {
    vec3 lens = position_at(uv, view.near);
    if (!is_wet(lens, NOTHING)) return -1.0;
    float under = waves.level - lens.y;
    if (abs(under) < waves.swing + view.near) under += wave_over(lens.xz).offset.y;
    return under / (pixel_size_at(view.near) * view.size.y);
}

#endif
