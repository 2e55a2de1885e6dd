// Bends sunlight where each ray of the wedge has met a sheet, and counts it where it lands.

#define LANDING
#define FLIGHTS_ACCESS readonly
#define HITS_ACCESS readonly

#include "rays/coats.glsl"
#include "rays/focus.glsl"

// In metres. Little sunlight gets farther, and none of it in focus.
const float DEEPEST = 40.0;

void main() {
    uint slot = own_slot();
    if (slot == NO_SLOT) return;
    Hit hit = hit_in(slot);
    vec2 from = vec2(place_of(slot)) + leg.jitter - 0.5, to = from;
    if ((hit.kind & IS_MESH) == 0u && hit.distance < NOTHING) {
        vec3 entry = flight_in(slot).origin + hit.distance * flight_in(slot).direction, normal = unpack_normal(hit.detail.x);
        vec3 bent = normalize_or(refract(-leg.sun, normal, 1.0 / wedge_ior), -UPWARDS);
        Contact bed = find_contact(entry, bent, DEEPEST, GROUND, false);
        if (bed.passed == 0.0) to = place_in_wedge(entry + bed.distance * bent);
    }
    count_photon(from, to);
}
