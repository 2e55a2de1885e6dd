// The light that comes to a surface straight from the sun and the lamps, and by way of caustics.

#ifndef RAYS_DIRECT
#define RAYS_DIRECT

#include "rays/branches.glsl"
#include "rays/claims.glsl"

// A lamp's glint on a clear surface is at least as wide as on a solid this rough.
const float GLINT_ROUGHNESS = 0.12;

// The sun at a point, if nothing shades it.
struct Sunlight {
    vec3 direction;
    vec3 light;     // on a surface that faces it, in suns
    float wet;      // the way that it has come through a sheet
};

float depth_in(uint sheet, Path path, vec3 position) {
    return max((media[sheet].level < NOTHING ? media[sheet].level : path.level) - position.y, 0.0);
}

// `sheet` is the one that the point lies in, `depth` down, or AIR.
Sunlight sunlight_on(Meeting met, uint sheet, float depth) {
    Sunlight sun = Sunlight(leg.sun, vec3(1.0), 0.0);
#ifdef SHEETS
    if (sheet != AIR) {
        sun.direction = sun_from_under(media[sheet].ior);
        sun.wet = depth / sun.direction.y;
        float let_in = (1.0 - fresnel_dielectric(1.0 / media[sheet].ior, saturate(leg.sun.y))) * saturate(leg.sun.y) / sun.direction.y;
        sun.light = let_in * unabsorbed(sheet, vec3(1.0), sun.wet);
#ifdef FOCUS
        sun.light *= max(mix(1.0, focus_at(met.position), media[sheet].focusing), 0.0);
#endif
    }
#endif
    // A ripple's own tilt shades nothing, nor does the liquid that it is on.
    if (!is_liquid(met) && dot(met.solid.normal, sun.direction) <= 0.0) sun.light = vec3(0.0);
    return sun;
}

// What a surface sends back along a ray of the lamps' light. `matt` is its diffuse colour, less what is clear.
vec3 lamplight_on(uint slot, Meeting met, vec3 matt, vec3 to_eye, uint medium) {
    Solid glossy = met.solid;
    glossy.roughness = mix(max(is_sheet(met.medium) || met.ior == 1.0 ? 0.0 : glossy.roughness, GLINT_ROUGHNESS), glossy.roughness, met.solidity);
    float shine = met.medium != AIR || met.ior != 1.0 ? 1.0 : met.solidity;
    vec3 sum = vec3(0.0), shift = leg.sample_number > 0u ? on_sphere(random_pair(slot, FOR_LAMP)) : vec3(0.0);
    for (int lamp = 0; lamp < light.lamp_count; lamp++) {
        vec3 to_lamp = light.lamp_places[lamp].xyz + light.lamp_places[lamp].w * shift - met.position, direction = normalize_or(to_lamp, met.face);
        vec3 sent = lamplight(lamp, met.position) * (matt * saturate(dot(glossy.normal, direction)) + shine * glint_of(glossy, to_eye, direction));
        if (strength(sent) == 0.0) continue;
#ifdef SHADOWS
        sent *= share_passing(met.position + (met.clearance + met.bulge) * met.face, direction, length(to_lamp));
#endif
        sum += sent * (is_sheet(medium) ? unabsorbed(medium, vec3(1.0), length(to_lamp)) : vec3(1.0));
    }
    return sum;
}

#endif
