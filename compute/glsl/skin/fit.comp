// Works out the field at each node. Differences of a logarithm are exact for a Gaussian, however narrow.

#include "skin/body.glsl"
#include "skin/bricks.glsl"

layout(local_size_x = 256) in;

const int SIDE = 10;
const ivec3 STRIDE = ivec3(1, SIDE, SIDE * SIDE);
const float LEAST_DENSITY = 1e-8;

layout(set = 2, binding = 0) uniform Fit { float wide_variance; };
layout(set = 2, binding = 1) readonly buffer Fine { float fine[]; };
layout(set = 2, binding = 2) readonly buffer Wide { float wide[]; };
layout(set = 2, binding = 3) writeonly buffer Field { float field[]; };

// The logarithms of the fine and the wide blur, for the brick and one node round it.
shared vec2 logarithms[SIDE * SIDE * SIDE];

vec2 slope(int at, int step) { return 0.5 * (logarithms[at + step] - logarithms[at - step]); }
vec2 bend(int at, int step) { return 2.0 * logarithms[at] - logarithms[at + step] - logarithms[at - step]; }
vec2 twist(int at, int step, int other) { return 0.5 * (slope(at - other, step) - slope(at + other, step)); }

float field_at(int at) {
    vec2 density = exp(logarithms[at]), variance = vec2(1.0, wide_variance);
    if (density.x < 0.01 * FAINTEST * min(typical_mass, 1.0)) return FAR_OUTSIDE;
    vec2 x = variance * slope(at, STRIDE.x), y = variance * slope(at, STRIDE.y), z = variance * slope(at, STRIDE.z);
    vec2 xx = variance * bend(at, STRIDE.x), yy = variance * bend(at, STRIDE.y), zz = variance * bend(at, STRIDE.z);
    vec2 xy = variance * twist(at, STRIDE.x, STRIDE.y), yz = variance * twist(at, STRIDE.y, STRIDE.z);
    vec2 xz = variance * twist(at, STRIDE.x, STRIDE.z);
    return field_from(
        Reading(density.x, vec3(x.x, y.x, z.x), mat3(xx.x, xy.x, xz.x, xy.x, yy.x, yz.x, xz.x, yz.x, zz.x)),
        Reading(density.y, vec3(x.y, y.y, z.y), mat3(xx.y, xy.y, xz.y, xy.y, yy.y, yz.y, xz.y, yz.y, zz.y)),
        wide_variance, typical_mass);
}

void main() {
    uint number = workgroup_number();
    if (!is_brick(number)) return;
    for (int at = int(gl_LocalInvocationIndex); at < SIDE * SIDE * SIDE; at += 256) {
        uint node = node_index(number, place_in_tile(at, SIDE) - 1);
        vec2 density = vec2(0.0);
        if (node != NONE) density = vec2(fine[node], wide[node]);
        logarithms[at] = log(density + LEAST_DENSITY);
    }
    barrier();
    for (uint node = gl_LocalInvocationIndex; node < CUBE; node += 256u) {
        ivec3 place = (place_in_cube(node) + 1) * STRIDE;
        field[CUBE * number + node] = field_at(place.x + place.y + place.z);
    }
}
