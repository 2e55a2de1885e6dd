// Starts a photon from each cell of a beam that holds the lenses and the glass, unless a mesh shades it.

#define LANDING

#include "rays/launch.glsl"
#include "rays/caustics.glsl"
#include "rays/coats.glsl"

layout(set = 2, binding = 20, r32f) writeonly uniform image2D cover;

bool launch(ivec2 cell, out Flight flight) {
    vec3 origin = beam_corner + beam_spacing * mat2x3(beam_across, beam_down) * (vec2(cell) + leg.jitter);
    flight = Flight(origin, beam_spacing, -leg.sun, AIR);
    imageStore(cover, cell, vec4(NOTHING));
    return find_contact(origin, leg.sun, NOTHING, SHADES, true).passed > 0.5;
}
