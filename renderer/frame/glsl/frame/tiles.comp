// Lists the tiles that a deferred draw shows in, and clears the rest of its overlay. A software device would run all of
// a shader on them.

#include "frame/records.glsl"

layout(set = 2, binding = 3) buffer Head {
    uint workgroups[3];
    uint count;
} head;
layout(set = 2, binding = 4) writeonly buffer Tiles { uint tiles[]; };

shared uint is_shown;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (gl_LocalInvocationIndex == 0u) is_shown = 0u;
    barrier();
    if (is_in_view(pixel) && covered_at(pixel) != 0) atomicMax(is_shown, 1u);
    barrier();
    if (is_shown == 0u && is_in_view(pixel)) imageStore(overlay, pixel, vec4(0.0));
    if (is_shown == 0u || gl_LocalInvocationIndex != 0u) return;
    uint place = atomicAdd(head.count, 1u);
    tiles[place] = gl_WorkGroupID.x | gl_WorkGroupID.y << 16u;
    atomicMax(head.workgroups[0], min(place + 1u, TILES_IN_ROW));
    atomicMax(head.workgroups[1], place / TILES_IN_ROW + 1u);
    if (place == 0u) atomicMax(head.workgroups[2], 1u);
}
