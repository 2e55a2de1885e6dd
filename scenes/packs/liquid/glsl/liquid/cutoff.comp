// Finds the lowest grade that the skin has room for.

#include "liquid/crowding.glsl"

layout(local_size_x = 1) in;

layout(set = 1, binding = 1) readonly buffer Grades { uint grades[]; };
layout(set = 1, binding = 2) writeonly buffer Cutoff { uint cutoff; };

void main() {
    uint grade = GRADES, bricks = 0u;
    while (grade > 0u && bricks + grades[grade - 1u] <= brick_room) bricks += grades[--grade];
    cutoff = grade;
}
