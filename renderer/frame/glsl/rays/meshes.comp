// Shortens each ray to the nearest mesh. Lenses have answered by now, and one that nearly touches the mesh wets it.

#define FLIGHTS_ACCESS readonly

#include "rays/coats.glsl"
#include "rays/leg.glsl"
#include "rays/media.glsl"

void main() {
    uint slot = own_slot();
    if (slot == NO_SLOT) return;
    Flight flight = flights[slot];
    Hit lens = hits[slot];
    uint medium = lens.kind & 0xffu;
    float gap = media[medium].wetting / max(abs(dot(unpack_normal(lens.detail.x), flight.direction)), 0.15);
    bool is_leaving = (lens.kind & IS_LEAVING) != 0u;

    Contact contact = find_contact(flight.origin, flight.direction, lens.distance + (is_leaving ? gap : 0.0), leg.wanted, false);
    if (contact.passed > 0.0) return;
    // Where the mesh is glass, the ray goes from it straight into a lens that lies just beyond.
    uint touching = !is_leaving && lens.distance - contact.distance < gap ? medium : AIR;
    hits[slot] = Hit(contact.distance, IS_MESH | touching, uvec2(contact.triangle, contact.instance));
}
