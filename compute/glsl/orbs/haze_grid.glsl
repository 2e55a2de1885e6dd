// How `orbs/haze.glsl` is counted up. Its uniforms are among the grid's.

#include "orbs/grid.glsl"

// What an orb of the typical radius adds to its voxel. Sums of whole numbers do not depend on the order of the orbs.
const float TYPICAL_TALLY = 64.0;

uint tally_of(uvec3 voxel) { return voxel.x + haze_size.x * (voxel.y + haze_size.y * voxel.z); }
