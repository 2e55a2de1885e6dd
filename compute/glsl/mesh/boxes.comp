// Lists the box that holds the surface of each of a skin's bricks, in metres. A brick with none has an empty box.

#include "graph/items.glsl"
#include "skin/bricks.glsl"

layout(local_size_x = 64) in;

// Two for each: the least corner and the greatest.
layout(set = 2, binding = 0) writeonly buffer Boxes { vec4 boxes[]; };

void main() {
    uint number = item_index(64u);
    if (number >= brick_room) return;
    ivec4 brick = is_brick(number) ? bricks.list[number] : ivec4(0);
    uint shape = is_brick(number) ? entries[brick.w].shape : 0u;
    bool has_surface = (shape & BOX) != 0u;
    boxes[2u * number] = vec4(has_surface ? voxel * vec3(8 * brick.xyz + least_of(shape)) : vec3(1.0), 0.0);
    boxes[2u * number + 1u] = vec4(has_surface ? voxel * vec3(8 * brick.xyz + most_of(shape)) : vec3(0.0), 0.0);
}
