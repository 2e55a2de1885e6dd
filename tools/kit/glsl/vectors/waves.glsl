// `wave_at`, for two Gerstner waves and no noise: the offset of the particle that rests at (x, z), and the normal
// there. A heading is in radians from +x towards +z, and the sway is the horizontal amplitude.

#include "vectors/table.glsl"
#include "water/waves.glsl"

layout(set = 3, binding = 1) uniform Inputs { float rest_x, rest_z; };

float result(int column) {
    Wave wave = wave_at(vec2(rest_x, rest_z), 0.0);
    return (column < 3 ? wave.offset : normalize(wave_area(wave)))[column % 3];
}
