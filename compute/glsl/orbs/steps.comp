// A heat map of the work that each pixel's first ray takes: from black through red and yellow to white at 64 steps.
// A ray that ran out of steps is pure blue.

#include "orbs/primary.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 1, rgba8) writeonly uniform image2D heat_map;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(pixel)) return;
    bool inside;
    Effort effort = NO_EFFORT;
    first_sighting(sight_through(pixel_uv(pixel)), 0.0, MISS, inside, effort);
    float heat = sqrt(float(effort.steps) / 64.0);
    imageStore(heat_map, pixel, vec4(effort.ran_out ? vec3(0.0, 0.0, 1.0) : 3.0 * heat - vec3(0.0, 1.0, 2.0), 1.0));
}
