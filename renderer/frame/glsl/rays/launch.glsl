// The frame of a pass that starts a path from each place of a grid. Include this, and define `launch`.

#ifndef RAYS_LAUNCH
#define RAYS_LAUNCH

#define LAUNCHING

#include "rays/path.glsl"

// Whether there is a path.
bool launch(ivec2 place, out Flight flight);

void main() {
    uint slot = gl_GlobalInvocationID.x;
    Flight flight;
    bool is_launched = slot < leg.path_count && is_in_grid(place_of(slot));
    if (is_launched) is_launched = launch(place_of(slot), flight);
    if (is_launched) start_path(slot, flight);
    enqueue(uvec2(is_launched ? slot : NO_SLOT, NO_SLOT));
}

#endif
