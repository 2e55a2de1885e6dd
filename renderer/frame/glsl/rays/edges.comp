// Lists the pixels whose first ray met a lens or glass at its outline, or where it turns sharply.

#define LISTING
#define FLIGHTS_ACCESS readonly
#define HITS_ACCESS readonly

#include "rays/coats.glsl"
#include "rays/edges.glsl"

// In radians from one pixel to the next. What a lens shows is then shrunk a hundredfold at 1080p.
const float SHARP_TURN = 0.1;

// The normal of the lens or glass that a ray has met, or 0.
vec3 clear_normal(uint slot) {
    Hit hit = hit_in(slot);
    if ((hit.kind & IS_MESH) == 0u) return rank_of(hit.kind & 0xffu) == 1u ? unpack_normal(hit.detail.x) : vec3(0.0);
#ifdef GLASS_MESHES
    uint instance = hit.detail.y;
    if ((instances[instance].roles & GLASS) != 0u) {
        return normalize_or(normal_at(instance, spot_met(instance, hit.detail.x, flight_in(slot).origin, flight_in(slot).direction)), vec3(0.0));
    }
#endif
    return vec3(0.0);
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= leg.path_count || !is_in_grid(place_of(slot))) return;
    vec3 normal = clear_normal(slot);
    bool is_edge = false;
    for (int side = 0; side < 4; side++) {
        uint other = slot_of(place_of(slot) + (2 * (side & 1) - 1) * ivec2(side >> 1, 1 - (side >> 1)));
        if (other != NO_SLOT && distance(clear_normal(other), normal) > SHARP_TURN) is_edge = true;
    }
    uint place = is_edge ? atomicAdd(edges.count, 1u) : NO_SLOT;
    if (place < uint(edges.slots.length())) edges.slots[place] = slot;
    edge_places[slot] = place;
}
