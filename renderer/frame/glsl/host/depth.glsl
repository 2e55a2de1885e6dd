// A host's device depth, which is a straight line over depth in an orthographic view, and else over its inverse.

#ifndef HOST_DEPTH
#define HOST_DEPTH

#include "frame/view.glsl"

layout(set = 1, binding = 0) uniform HostDepth {
    vec2 depth_line;        // its value at zero, and its slope
    float far_device_depth; // 0 or 1
};

float from_host(float device_depth) {
    float along = (device_depth - depth_line.x) / depth_line.y;
    return device_depth == far_device_depth ? NOTHING : view.orthographic ? along : 1.0 / along;
}

float to_host(float depth) { return saturate(depth_line.x + depth_line.y * (view.orthographic ? depth : 1.0 / depth)); }

#endif
