// Starts the spare paths of each edge. They join the first leg's queue, and have one of their own to catch up in.

#define LAUNCHING

#include "rays/camera.glsl"
#include "rays/edges.glsl"
#include "rays/path.glsl"

layout(set = 2, binding = 0) writeonly buffer LateHead { uvec4 late_head; };
layout(set = 2, binding = 1) writeonly buffer LateQueue { uint late_queue[]; };

void main() {
    uint number = gl_GlobalInvocationID.x, each = spares_per_edge(), count = each * edges.count, slot = NO_SLOT;
    if (number == 0u) late_head = uvec4((count + WORKGROUP - 1u) / WORKGROUP, 1u, 1u, count);
    if (number < count) {
        // With the first ray they make a lattice, in which no two share a row or a column.
        vec2 within = fract(leg.jitter + float(number % each + 1u) * vec2(1.0, 2.0) / float(each + 1u));
        slot = leg.path_count + number;
        start_path(slot, camera_flight(vec2(place_of(edges.slots[number / each])) + within));
        late_queue[number] = slot;
    }
    enqueue(uvec2(slot, NO_SLOT));
}
