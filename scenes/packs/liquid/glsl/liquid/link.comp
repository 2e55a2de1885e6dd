// Finds each brick's neighbours and kin once, so that no later pass has to search. No level has more bricks than the first.

#include "liquid/cells.glsl"

layout(local_size_x = 36) in;

layout(set = 1, binding = 0) writeonly buffer Found { uint found[]; };

uint linked(ivec3 brick, uint level, uint link) {
    if (link < FIRST_CHILD) return find_brick(brick + ivec3(link % 3u, link / 3u % 3u, link / 9u) - 1, level);
    if (link < PARENT) return level == 0u ? 0u : find_brick(2 * brick + corner_of(int(link - FIRST_CHILD)), level - 1u);
    return level + 1u < level_count && census.bricks[level + 1u] > 0u ? find_brick(brick >> 1, level + 1u) : 0u;
}

void main() {
    for (uint level = 0u; level < level_count && !is_spare(level); level++) {
        uint brick = levels[level].z + workgroup_number(), link = gl_LocalInvocationIndex;
        found[LINKS * brick + link] = brick == 0u ? 0u : linked(brick_with(keys[brick]), level, link);
    }
}
