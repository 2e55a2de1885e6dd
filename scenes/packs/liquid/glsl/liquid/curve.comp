// The curvature of the softened fullness's contour through each cell: 2 / R on a ball.

#include "liquid/nearby.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Softened { float softened[]; };
layout(set = 1, binding = 1) writeonly buffer Curvatures { float curvatures[]; };

// The grid cannot tell sharper ones apart.
const float SHARPEST = 1.5;
// Where it changes by less than this across a cell, its contours are only noise.
const float LEAST_SLOPE = 0.05;

void main() {
    if (is_spare(0u)) return;
    Nearby nearby = nearby_to(this_cell(0u));
    float own = softened[nearby.cell.index];
    vec3 slope, bend, twist;
    for (int axis = 0; axis < 3; axis++) {
        ivec3 a = unit(axis), b = unit((axis + 1) % 3);
        float low = softened[near(nearby, -a)], high = softened[near(nearby, a)];
        slope[axis] = 0.5 * (high - low);
        bend[axis] = high + low - 2.0 * own;
        twist[axis] = 0.25 * (softened[near(nearby, a + b)] + softened[near(nearby, -a - b)] - softened[near(nearby, a - b)] - softened[near(nearby, b - a)]);
    }
    float steepness = length_squared(slope) + square(LEAST_SLOPE);
    float along_slope = dot(slope * slope, bend) + 2.0 * dot(slope * slope.yzx, twist);
    float curvature = (along_slope - length_squared(slope) * (bend.x + bend.y + bend.z)) / (steepness * sqrt(steepness));
    curvatures[nearby.cell.index] = clamp(curvature, -SHARPEST, SHARPEST);
}
