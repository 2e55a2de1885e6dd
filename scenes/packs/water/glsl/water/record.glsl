// A `Site` in the four floats of `frame/deferred.glsl`.

#ifndef WATER_RECORD
#define WATER_RECORD

#include "frame/view.glsl"

// Two halves. The second is kept from zero, or their bits would be a denormal float, which a target may flush.
float paired(vec2 pair) { return uintBitsToFloat(packHalf2x16(clamp(vec2(pair.x, abs(pair.y) < 1e-4 ? 1e-4 : pair.y), -6e4, 6e4))); }
vec2 pair_in(float word) { return unpackHalf2x16(floatBitsToUint(word)); }

float recorded_depth(vec3 position, bool from_below) { return (from_below ? -1.0 : 1.0) * max(depth_of(position), 0.5 * view.near); }

#endif
