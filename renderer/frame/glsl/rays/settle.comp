// Adds to each path that has left a claim on the sun the light that it is owed.

#define SETTLING
#define FLIGHTS_ACCESS readonly
#define HITS_ACCESS readonly

#include "rays/claims.glsl"
#include "rays/path.glsl"

void main() {
    uint slot = own_slot();
    if (slot == NO_SLOT) return;
    vec3 owed = settled(claim_of(slot), false).rgb;
    paths[slot].light_and_level += vec4(owed, 0.0);
}
