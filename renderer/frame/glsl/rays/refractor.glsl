// The frame of a liquid that answers rays. Include this, declare its data in set 1, and define the two functions.
//
// With FUSED it is a part of `rays/fused.glsl`, and takes in the shader that follows the paths. With THEN_MESHES it
// searches those too.

#ifndef RAYS_REFRACTOR
#define RAYS_REFRACTOR

#include "rays/leg.glsl"

// Whether a point lies in it. Only the start of a path is asked about.
bool holds(vec3 point);
// Replaces the hit if the ray crosses its surface sooner. It may also correct `is_within`.
void answer(Flight flight, inout bool is_within, inout Hit hit);

uint kind_of_crossing(bool is_leaving) { return leg.own_medium | (is_leaving ? IS_LEAVING : 0u); }

// `normal` points out of the liquid. The next ray starts `clearance` off the surface.
Hit lens_hit(float distance, bool is_leaving, vec3 normal, vec3 tint, float clearance) {
    uint kind = kind_of_crossing(is_leaving) | (floatBitsToUint(clearance) & 0xffff0000u);
    return Hit(distance, kind, uvec2(pack_normal(normal), packUnorm4x8(vec4(sqrt(tint), 0.0))));
}

// Makes a share of a lens's hit matt.
Hit with_foam(Hit hit, float foam) { return Hit(hit.distance, hit.kind, hit.detail | uvec2(0u, packUnorm4x8(vec4(0.0, 0.0, 0.0, foam)))); }

// `foam` is the share that is matt, `slope` the root mean square of what is too fine for the ray, and `glow` the
// sunlight that comes through towards it. Each is from 0 to 1.
Hit sheet_hit(float distance, bool is_leaving, vec3 normal, vec3 tint, float foam, float slope, float glow) {
    uint kind = kind_of_crossing(is_leaving) | packUnorm4x8(vec4(0.0, 0.0, foam, sqrt(slope)));
    return Hit(distance, kind, uvec2(pack_normal(normal), packUnorm4x8(sqrt(vec4(tint, glow)))));
}

// In place of a tint, gives a sheet's hit its own reflection of the sun, in suns, and a share of its foam's colour.
// Its mirrored ray then finds no sun.
Hit with_glitter(Hit hit, float glitter, float foam_shade) {
    uint word = (hit.detail.y & 0xff000000u) | packUnorm4x8(vec4(0.0, 0.0, foam_shade, 0.0)) | packHalf2x16(vec2(glitter, 0.0));
    return Hit(hit.distance, hit.kind | GLITTERS, uvec2(hit.detail.x, word));
}

void meet_refractor(uint slot) {
    Flight flight = flight_in(slot);
    Hit hit = hit_in(slot), earlier = hit;
    bool was_within = is_in(flight.media, leg.own_medium), is_within = was_within;
    if (is_first_leg()) is_within = was_within || holds(flight.origin);
    answer(flight, is_within, hit);
    if (hit.kind != earlier.kind || hit.distance != earlier.distance) hits[slot] = stored(hit);
    if (is_within != was_within) {
        flight.media = is_within ? having_entered(flight.media, leg.own_medium) : having_left(flight.media, leg.own_medium);
        flights[slot] = stored(flight);
    }
}

#if defined(FUSED) && defined(PHOTONS)
#include "rays/photons.comp"
#elif defined(FUSED)
#include "rays/shade.comp"
#elif defined(THEN_MESHES)
#include "rays/meshes.glsl"

void main() {
    uint slot = own_slot();
    if (slot == NO_SLOT) return;
    meet_refractor(slot);
    meet_meshes(slot);
}
#else
void main() {
    uint slot = own_slot();
    if (slot != NO_SLOT) meet_refractor(slot);
}
#endif

#endif
