// Shortens a ray to the nearest mesh. Lenses have answered by now, and one that nearly touches the mesh wets it.

#ifndef RAYS_MESHES
#define RAYS_MESHES

#include "rays/coats.glsl"
#include "rays/leg.glsl"
#include "rays/media.glsl"

void meet_meshes(uint slot) {
    Flight flight = flight_in(slot);
    Hit lens = hit_in(slot);
    uint medium = lens.kind & 0xffu;
    float slant = 1.0 / max(abs(dot(unpack_normal(lens.detail.x), flight.direction)), 0.15), gap = slant * media[medium].wetting;
    bool is_leaving = (lens.kind & IS_LEAVING) != 0u;
    // The next ray would start beyond a wall that lies within the lens's clearance, and never leave that glass.
    float farthest = lens.distance + (is_leaving ? gap : min(gap, 2.0 * slant * clearance_of(lens)));
    if (flight.origin.y > leg.sea.x && flight.direction.y < 0.0) farthest = min(farthest, (leg.sea.y - flight.origin.y) / flight.direction.y);

    Contact contact = find_contact(flight.origin, flight.direction, farthest, leg.wanted, false);
    if (contact.passed > 0.0) return;
    // Where the mesh is glass, the ray goes from it straight into a lens that lies just beyond.
    uint touching = !is_leaving && lens.distance - contact.distance < gap ? medium : AIR;
    hits[slot] = stored(Hit(contact.distance, IS_MESH | touching, uvec2(contact.triangle, contact.instance)));
}

#endif
