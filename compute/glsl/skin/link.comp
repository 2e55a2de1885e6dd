// Finds each brick's neighbours once, so that no later pass has to search for one.

#define NEIGHBOR_ACCESS writeonly

#include "graph/items.glsl"
#include "skin/bricks.glsl"

layout(local_size_x = 128) in;

void main() {
    uint item = item_index(128u), number = item / NEIGHBORS;
    if (!is_brick(number)) return;
    neighbors[item] = number_of(find_entry(bricks.list[number].xyz + place_in_tile(int(item % NEIGHBORS), 3) - 1));
}
