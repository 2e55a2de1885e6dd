// A Gaussian of RADIUS nodes each way. A workgroup does all three axes of one brick, because what one axis leaves for
// the next may lie where there is no brick.
//
// With FINE it makes the density from the masses, and also the fullness: the density with its clumps levelled off.
// Blurring that, and not the density, keeps the clumps inside a liquid from showing on its surface.

#extension GL_EXT_control_flow_attributes : require

#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 128) in;

const int SIDE = 8 + 2 * RADIUS;

// From the middle outwards.
layout(set = 2, binding = 0) uniform Blur { vec4 weights[2]; };
layout(set = 2, binding = 2) writeonly buffer Blurred { float blurred[]; };
#ifdef FINE
layout(set = 2, binding = 1) readonly buffer Sharp { uint sharp[]; };
layout(set = 2, binding = 3) writeonly buffer Fullness { float fullness[]; };
#else
layout(set = 2, binding = 1) readonly buffer Sharp { float sharp[]; };
#endif

shared float tile[8 * SIDE * SIDE];

float weight_at(int offset) { return weights[abs(offset) >> 2][abs(offset) & 3]; }
int tile_index(int x, int y, int z) { return x + SIDE * (y + SIDE * z); }

// The eight nodes of a line, each a weighted sum of those that have been added.
struct Line { float sums[8]; };

Line empty_line() { return Line(float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)); }

void add_to(inout Line line, int place, float value) {
    [[unroll]] for (int node = 0; node < 8; node++) {
        if (abs(place - node) <= RADIUS) line.sums[node] += weight_at(place - node) * value;
    }
}

void blur_along_z(uint number, int x, int y) {
    Line line = empty_line();
    [[unroll]] for (int first = -8; first <= 8; first += 8) {
        uint start = node_index(number, ivec3(x - RADIUS, y - RADIUS, first));
        if (start == NONE) continue;
        [[unroll]] for (int z = 0; z < 8; z++) {
            if (first + z >= -RADIUS && first + z < 8 + RADIUS) add_to(line, first + z, float(sharp[start + uint(64 * z)]));
        }
    }
    [[unroll]] for (int z = 0; z < 8; z++) tile[tile_index(x, y, z)] = line.sums[z];
}

void blur_along_y(int x, int z) {
    Line line = empty_line();
    [[unroll]] for (int y = 0; y < SIDE; y++) add_to(line, y - RADIUS, tile[tile_index(x, y, z)]);
    [[unroll]] for (int y = 0; y < 8; y++) tile[tile_index(x, y, z)] = line.sums[y];
}

float blurred_along_x(ivec3 node) {
    float sum = 0.0;
    [[unroll]] for (int x = 0; x <= 2 * RADIUS; x++) sum += weight_at(x - RADIUS) * tile[tile_index(node.x + x, node.y, node.z)];
    return sum;
}

// Equal to a low density, so that thin parts keep their mass, and level at 1 from about the rest density on.
float levelled(float density) {
    float raised = min(density + 1.5 * square(square(density)), 100.0);
    return raised * inversesqrt(sqrt(1.0 + square(square(raised))));
}

void main() {
    uint number = workgroup_number();
    if (!is_brick(number)) return;
    int thread = int(gl_LocalInvocationIndex);
    for (int line = thread; line < SIDE * SIDE; line += 128) blur_along_z(number, line % SIDE, line / SIDE);
    barrier();
    for (int line = thread; line < SIDE * 8; line += 128) blur_along_y(line % SIDE, line / SIDE);
    barrier();
    for (uint node = uint(thread); node < CUBE; node += 128u) {
        float value = blurred_along_x(place_in_cube(node));
#ifdef FINE
        value /= UNIT_MASS;
        fullness[CUBE * number + node] = levelled(value);
#endif
        blurred[CUBE * number + node] = value;
    }
}
