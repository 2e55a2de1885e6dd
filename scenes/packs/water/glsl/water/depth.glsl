// How deep the water is at a point of its surface, from the depth capture.

#ifndef WATER_DEPTH
#define WATER_DEPTH

#include "frame/view.glsl"

// Stands in for the depth where the capture holds nothing.
const float BOTTOMLESS = 1000.0;

// The captured point in the pixel that `uv` lies in, as seen through `position`.
vec3 captured_point(vec3 position, vec2 uv) {
    vec2 center = (clamp(floor(uv * view.size), vec2(0.0), view.size - 1.0) + 0.5) / view.size;
    return position_at(center, min(captured_front(center, depth_of(position)), 1e6));
}

// Vertical metres from the surface to a point.
float depth_to(vec3 position, vec3 bed) {
    // A level ray through a crest finds things above the water, which only count if they are close.
    return min(max(position.y - bed.y, 0.04 * distance(position, bed)), BOTTOMLESS);
}

vec3 point_seen(vec3 position, vec2 uv) { return position_at(uv, min(captured_front(uv, depth_of(position)), 1e6)); }

// Vertical metres to the bed straight below, or twice the distance to a wall.
//
// A slanting ray meets a shelving bed to one side, so `seen` depends on the view. A second ray, aimed that far below
// the point, finds a second point of the bed, and the line through the two gives the true depth.
float depth_below(vec3 position, vec2 uv, float seen) {
    vec3 first = captured_point(position, uv) - position;
    float pixel = pixel_size_at(depth_of(position));
    vec3 second = captured_point(position, uv_of(position - vec3(0.0, max(seen, 6.0 * pixel), 0.0))) - position;
    vec3 along = second - first;
    if (second.y > 0.0 || length(along) < 2.0 * pixel) return seen;
    float below = length(cross(first, along)) / max(length(along.xz), 0.5 * length(along));
    return min(max(below, 0.2 * seen), 2.0 * length(first));
}

#endif
