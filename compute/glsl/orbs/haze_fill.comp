// Turns the tallies into the texture of `orbs/haze.glsl`.

#include "orbs/haze_grid.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(set = 1, binding = 10, rgba16f) writeonly uniform image3D haze;
layout(set = 1, binding = 11) readonly buffer Tallies { uint tallies[]; };

void main() {
    if (any(greaterThanEqual(gl_GlobalInvocationID, haze_size))) return;
    float orbs = float(tallies[tally_of(gl_GlobalInvocationID)]) / TYPICAL_TALLY;
    imageStore(haze, ivec3(gl_GlobalInvocationID), vec4(min(orbs * PI * square(typical_radius / haze_voxel), 6e4)));
}
