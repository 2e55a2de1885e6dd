// Makes the map of `water/wash.glsl` from the cells that the CPU has stepped, by cubic B-splines. `Wash::at` is its twin.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform Square {
    int side;
    float cell_size;
};
// Height, foam and splash.
layout(binding = 1) readonly buffer Cells { vec4 cells[]; };
layout(binding = 2) readonly buffer Ages { float ages[]; };
layout(binding = 3, rgba16f) writeonly uniform image2DArray map;

// The weights of four cells for a point between the middle two, and their slopes.
mat2x4 spline(float t) {
    const vec4 A = vec4(1.0, 4.0, 1.0, 0.0), B = vec4(-3.0, 0.0, 3.0, 0.0), C = vec4(3.0, -6.0, 3.0, 0.0), D = vec4(-1.0, 3.0, -3.0, 1.0);
    return mat2x4((A + t * (B + t * (C + t * D))) / 6.0, (B + t * (2.0 * C + 3.0 * t * D)) / 6.0);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(map).xy;
    if (max(texel.x, texel.y) >= size.x) return;
    vec2 point = (vec2(texel) + 0.5) * float(side) / float(size.x) - 0.5, slope = vec2(0.0);
    mat2x4 across = spline(fract(point.x)), down = spline(fract(point.y));
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 16; tap++) {
        int x = tap & 3, y = tap >> 2;
        ivec2 place = clamp(ivec2(floor(point)) + ivec2(x, y) - 1, 0, side - 1);
        vec4 cell = cells[place.y * side + place.x];
        cell.w = cell.z * ages[place.y * side + place.x];
        sum += across[0][x] * down[0][y] * cell;
        slope += vec2(across[1][x] * down[0][y], across[0][x] * down[1][y]) * cell.x / cell_size;
    }
    imageStore(map, ivec3(texel, 0), vec4(sum.x, slope, sum.y));
    imageStore(map, ivec3(texel, 1), sum.zwzw);
}
