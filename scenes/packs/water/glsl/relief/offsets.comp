// Finds where the water that rests at each point of the grid has gone, as if no breaker had a lip.

#define NO_LIP

#include "relief/grid.glsl"
#include "water/waves.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 0, rgba16f) writeonly uniform image2D offsets;

void main() {
    vec2 place = vec2(gl_GlobalInvocationID.xy) + 0.5, rest = ground_at(place), cell = gridded(rest).cell;
    // Past the rim the sea is flat.
    float kept = ramp(grid.size.y, grid.size.y - 0.3 * grid.density, place.y);
    imageStore(offsets, ivec2(place), vec4(kept * wave_at(rest, max(cell.x, cell.y)).offset, 0.0));
}
