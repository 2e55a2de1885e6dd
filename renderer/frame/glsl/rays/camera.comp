// Starts a path through each pixel. The first sample goes through its middle.

#include "rays/launch.glsl"
#include "rays/camera.glsl"

#ifdef INDIRECT
layout(set = 2, binding = 3, rgba16f) writeonly uniform image2D responses;
#endif

bool launch(ivec2 pixel, out Flight flight) {
    flight = camera_flight(vec2(pixel) + leg.jitter);
#ifdef INDIRECT
    imageStore(responses, pixel, vec4(0.0));
#endif
    return true;
}
