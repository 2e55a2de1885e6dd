// `influence` and `steepness`, summed over three orbs at the origin. The origin is inside where the sum is at least
// 1, and the normal there is the outward vector scaled to unit length.

#include "orbs/field.glsl"
#include "vectors/table.glsl"

layout(set = 3, binding = 1) uniform Inputs {
    float blend;
    float a_x, a_y, a_z, a_radius;
    float b_x, b_y, b_z, b_radius;
    float c_x, c_y, c_z, c_radius;
};

vec4 share_of(vec3 center, float radius) {
    float gap = (length(center) - radius) / blend;
    return vec4(influence(gap), steepness(gap) * normalize(-center));
}

float result(int column) {
    vec4 sum = share_of(vec3(a_x, a_y, a_z), a_radius);
    sum += share_of(vec3(b_x, b_y, b_z), b_radius);
    sum += share_of(vec3(c_x, c_y, c_z), c_radius);
    return sum[column];
}
