// Fills the volume from the grid.

#include "orbs/listed.glsl"
#include "orbs/volume.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(set = 1, binding = 9, rgba8) writeonly uniform image3D volume;

// Between 0 and 1 the influence is one less a smoothstep of the gap's root.
float gap_for(float field) {
    return field >= 1.0 ? (1.0 - field) / 3.0 : square(0.5 + sin(asin(1.0 - 2.0 * field) / 3.0));
}

void main() {
    ivec3 place = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(place, imageSize(volume)))) return;
    Mix mixed = mix_listed_orbs(volume_corner + voxel * (vec3(place) + 0.5));
    float gap = mixed.field > 0.0 ? gap_for(mixed.field / ONE) : 1.0;
    imageStore(volume, place, to_texel(normalize_or(mixed.slope, vec3(0.0)), gap));
}
