// Counts the bricks of each grade.

#include "liquid/crowding.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 1) buffer Grades { uint grades[]; };

void main() {
    uint slot = item_index(64u);
    if (slot >> levels[0].y == 0u && table[slot].key != 0u) atomicAdd(grades[grade_of(table[slot].brick)], 1u);
}
