// Copies two buffers into one, end to end.

#include "graph/items.glsl"

layout(local_size_x = 256) in;

layout(set = 0, binding = 0) uniform Counts {
    uint first_count;
    uint count;
};
layout(set = 0, binding = 1) readonly buffer First { uvec4 first[]; };
layout(set = 0, binding = 2) readonly buffer Second { uvec4 second[]; };
layout(set = 0, binding = 3) writeonly buffer Whole { uvec4 whole[]; };

void main() {
    uint index = item_index(256u);
    if (index < first_count) whole[index] = first[index];
    else if (index < count) whole[index] = second[index - first_count];
}
