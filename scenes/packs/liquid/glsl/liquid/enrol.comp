// Lists the particles brick by brick. Within a brick they come in any order, and those with none come last.

#define CENSUS_ACCESS

#include "liquid/particles.glsl"
#include "liquid/table.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Tickets { uvec2 tickets[]; };
layout(set = 1, binding = 1) readonly buffer Spans { uvec2 spans[]; };
layout(set = 1, binding = 2) writeonly buffer Roll { uint roll[]; };
layout(set = 1, binding = 3) writeonly buffer Homes { uint homes[]; };

void main() {
    uint particle = item_index(64u);
    if (!is_alive(particle)) return;
    uvec2 ticket = tickets[particle];
    uint brick = ticket.x == NONE ? 0u : table[ticket.x].brick;
    if (brick == 0u) homes[particle] = 0u;
    roll[brick == 0u ? atomicAdd(census.enrolled, 1u) : spans[brick].x + ticket.y] = particle;
}
