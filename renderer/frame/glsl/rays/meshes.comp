// Has the meshes shorten each ray of a leg.

#define FLIGHTS_ACCESS readonly

#include "rays/meshes.glsl"

void main() {
    uint slot = own_slot();
    if (slot != NO_SLOT) meet_meshes(slot);
}
