// Makes the map of `water/wash.glsl` from the cells that the CPU has stepped, by cubic B-splines. `Wash::at` is its twin.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform Square {
    int side;
    float cell_size;
};
// Height, foam, splash, and that times its age.
layout(binding = 1) readonly buffer Cells { vec4 cells[]; };
layout(binding = 2, rgba16f) writeonly uniform image2DArray map;

// The weights of four cells for a point between the middle two, and their slopes.
mat2x4 spline(float t) {
    const vec4 A = vec4(1.0, 4.0, 1.0, 0.0), B = vec4(-3.0, 0.0, 3.0, 0.0), C = vec4(3.0, -6.0, 3.0, 0.0), D = vec4(-1.0, 3.0, -3.0, 1.0);
    return mat2x4((A + t * (B + t * (C + t * D))) / 6.0, (B + t * (2.0 * C + 3.0 * t * D)) / 6.0);
}

// The weighted sum of four cells in a row, and its slope.
mat2x4 along(ivec4 row, mat2x4 weights) { return mat4(cells[row.x], cells[row.y], cells[row.z], cells[row.w]) * weights; }

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(map).xy;
    if (max(texel.x, texel.y) >= size.x) return;
    vec2 point = (vec2(texel) + 0.5) * float(side) / float(size.x) - 0.5;
    mat2x4 across = spline(fract(point.x)), down = spline(fract(point.y));
    ivec2 first = ivec2(floor(point)) - 1;
    ivec4 columns = clamp(first.x + ivec4(0, 1, 2, 3), 0, side - 1), rows = side * clamp(first.y + ivec4(0, 1, 2, 3), 0, side - 1);
    mat2x4 a = along(rows.x + columns, across), b = along(rows.y + columns, across), c = along(rows.z + columns, across), d = along(rows.w + columns, across);
    mat2x4 sums = mat4(a[0], b[0], c[0], d[0]) * down;
    vec4 sum = sums[0];
    vec2 slope = vec2(dot(vec4(a[1].x, b[1].x, c[1].x, d[1].x), down[0]), sums[1].x) / cell_size;
    imageStore(map, ivec3(texel, 0), vec4(sum.x, slope, sum.y));
    imageStore(map, ivec3(texel, 1), sum.zwzw);
}
