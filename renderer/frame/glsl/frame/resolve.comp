// The resolve when the camera looks through clear air.

#include "frame/resolve.glsl"

void begin_pixel(vec2 uv) {}
vec4 filter_sample(vec4 color, float depth) { return color; }
