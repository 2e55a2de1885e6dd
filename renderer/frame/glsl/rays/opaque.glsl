// What the opaque share of a surface does with a camera's path: the light that it sends back, and where the path goes on.

#ifndef RAYS_OPAQUE
#define RAYS_OPAQUE

#include "rays/direct.glsl"
#include "rays/receivers.glsl"

// `traced` follows the mirror image in a solid up to the first roughness, and less and less of it up to the second.
const vec2 MIRRORING = vec2(0.12, 0.3);
// A calm surface lets in this share of an even sky's light, and sends back this share of a matt bed's.
const float SKY_LET_IN = 0.93;
const float BED_SENT_BACK = 0.47;
// About the share of a fully rough gloss that takes more than one bounce.
const float REBOUNDING = 0.62;
// Scattered paths that are weaker than this go on only by lot.
const float LEAST_SCATTERED = 0.25;

// The share that is scattered evenly. With the sheen, it is never more than all.
vec3 matt_of(Solid solid, vec3 sheen) { return (1.0 - solid.metallic) * min(solid.color, 1.0) * (1.0 - sheen); }

#ifdef REFERENCE
// A path needs to know how sunny a sheet is before it goes on.
bool may_leave_claim(Meeting met) { return !is_sheet(met.medium); }

// Replaces a fork, by lot, with the scattering of the opaque share.
void bounce(uint slot, Flight flight, Meeting met, inout Path path, inout Fork fork) {
    if (random_pair(slot, FOR_CHOICE).y >= met.solidity) {
        fork.back.share /= 1.0 - met.solidity;
        fork.on.share /= 1.0 - met.solidity;
        return;
    }
    vec3 sheen = sheen_of(met.solid, -flight.direction), matt = met.solid.ambient_occlusion * matt_of(met.solid, sheen);
    vec2 lots = random_pair(slot, FOR_SURVIVAL), numbers = random_pair(slot, FOR_BOUNCE);
    // A smooth sheen is faint but sharp, so it is drawn more often than its share.
    float glossiness = max(strength(sheen) / max(strength(sheen) + strength(matt), 1e-6), 0.25 * ramp(0.6, 0.3, met.solid.roughness));
    float alpha = square(met.solid.roughness);
    bool is_gloss = lots.y < glossiness;
    vec3 direction = is_gloss ? reflect(flight.direction, visible_facet(met.solid.normal, -flight.direction, alpha, numbers)) : matt_direction(met.solid.normal, numbers);
    // Light that would go into the surface leaves it after more bounces, so none is lost.
    direction = kept_on(met.face, direction - 2.0 * min(dot(direction, met.face), 0.0) * met.face);
    vec3 share = met.is_unlit ? vec3(0.0) : is_gloss ? sheen / glossiness : matt / (1.0 - glossiness);

    float survival = (path.flags & HAS_SCATTERED) != 0u ? min(strength(path.weight * share) / LEAST_SCATTERED, 1.0) : 1.0;
    fork.back = Branch(direction, lots.x < survival ? share / survival : vec3(0.0), flight.media, false, is_gloss ? 0.1 * alpha : 0.1);
    fork.on.share = vec3(0.0);
    path.flags |= HAS_SCATTERED;
    path.glint = 0.0;
}
#else
#ifdef INDIRECT
layout(set = 2, binding = 3, rgba16f) writeonly uniform image2D responses;
layout(set = 2, binding = 6, rgba32f) writeonly uniform image2D receivers;
#endif

float mirroring_of(Meeting met) { return met.is_unlit || met.solidity <= 0.5 ? 0.0 : ramp(MIRRORING.y, MIRRORING.x, met.solid.roughness); }

bool may_leave_claim(Meeting met) { return met.solidity == 1.0 && mirroring_of(met) == 0.0; }

// Adds the mirror image in a smooth solid to a fork.
void bounce(uint slot, Flight flight, Meeting met, inout Path path, inout Fork fork) {
    if (mirroring_of(met) == 0.0) return;
    vec3 share = fork.back.share + met.solidity * mirroring_of(met) * sheen_of(met.solid, -flight.direction);
    fork.back = Branch(kept_on(met.face, reflect(flight.direction, met.solid.normal)), share, flight.media, false, square(met.solid.roughness));
    path.glint = 0.0;
}
#endif

// Adds the light that the surface itself sends back.
void shine(uint slot, Flight flight, Meeting met, inout Path path) {
    path.light += path.weight * (met.is_unlit ? met.solidity * met.solid.color : (met.ior == 1.0 ? met.solidity : 1.0) * met.emission);
    if (met.is_unlit) return;
    uint sheet = is_sheet(met.medium) ? AIR : sheet_among(flight.media);
    float depth = sheet != AIR ? depth_in(sheet, path, met.position) : 0.0;
    vec3 to_eye = -flight.direction, sheen = sheen_of(met.solid, to_eye), matt = matt_of(met.solid, sheen), recycled = vec3(1.0);

#ifndef REFERENCE
    if (met.solidity > 0.0) {
        vec3 let_in = vec3(1.0), mirrored = reflect(flight.direction, met.solid.normal);
        if (flight.media != AIR && !is_sheet(met.medium)) {
            vec3 through = unabsorbed(sheet, vec3(1.0), 1.2 * depth);
            let_in = SKY_LET_IN * through;
            recycled = 1.0 / (1.0 - BED_SENT_BACK * (matt + sheen) * through * through * through);
        }
        vec3 shown = path.weight * let_in * recycled * met.solidity * met.solid.ambient_occlusion;
        vec3 gloss = shown * (1.0 - mirroring_of(met)) * sheen * surroundings_of(met.solid, mirrored);
        path.light += shown * matt * ambient_light(met.solid.normal) + gloss;
#ifdef INDIRECT
        // A mirror leaves it to the solid that it shows.
        bool is_mirror = mirroring_of(met) * strength(sheen) > strength(matt);
        if (slot < leg.path_count && (path.flags & HAS_RECEIVER) == 0u && met.solidity == 1.0 && !is_sheet(met.medium) && !is_mirror) {
            imageStore(responses, place_of(slot), min(vec4(shown * matt, luminance(gloss)), MAX_RADIANCE));
            imageStore(receivers, place_of(slot), stored_receiver(Receiver(met.position + (met.clearance + met.bulge) * met.face, met.solid.normal)));
            path.flags |= HAS_RECEIVER;
        }
#endif
    }
#endif
    // GGX's highlight has only the light that leaves after one bounce among the facets. The rest leaves evenly.
    float alpha = square(met.solid.roughness);
    vec3 even = matt + REBOUNDING * alpha * sheen;
#ifdef LAMPS
    if (met.solidity > 0.0 || is_first_leg()) path.light += path.weight * lamplight_on(slot, met, met.solidity * even, to_eye, innermost(flight.media));
#endif
    float sunning = is_sheet(met.medium) ? 1.0 : sunning_weight(slot, met.solidity);
    if (sunning == 0.0) return;

    // Foam is lit from above, from whichever side it is seen.
    vec3 lit_side = is_liquid(met) && met.is_leaving ? -met.solid.normal : met.solid.normal;
    Sunlight sun = sunlight_on(met, sheet, depth);
    // That on a lens or a rough sea is a heap of bubbles, which light soaks through.
    float soaking = is_liquid(met) && !is_sheet(met.medium) ? 0.4 : met.glitter >= 0.0 ? 0.5 : 0.0;
    vec3 shown = even * saturate(mix(dot(lit_side, sun.direction), 1.0, soaking)), weight = sunning * path.weight * light.sun_color;
    // A glint that a scattered path finds is rare, and would be a speck.
    if ((path.flags & HAS_SCATTERED) == 0u) shown += glint_of(met.solid, to_eye, sun.direction);
    float glitter = (path.flags & HAS_SCATTERED) == 0u ? max(met.glitter, 0.0) : 0.0;
    vec3 glow = met.glow * media[met.medium].glow;
    // The foam under a breaker's lip has the light that comes through that.
    if (met.glitter >= 0.0) shown += ramp(0.6, -0.2, met.face.y) * (0.25 * even + glow);
    vec3 direct = weight * sun.light * mix(glow + glitter, recycled * shown, met.solidity);
    Claim claim = Claim(met.position, met.face, met.clearance + met.bulge, sheet, sun.wet, direct, weight * met.solidity * recycled * (matt + alpha * sheen));
#ifdef LEAVES_CLAIMS
    if (may_leave_claim(met) && (path.flags & HAS_CLAIM) == 0u) {
        leave_claim(slot, claim);
#ifdef FUSED
        // It has room for only one, until the pass is over.
        path.flags |= HAS_CLAIM;
#endif
        return;
    }
#endif
    vec4 sunned = settled(claim, is_sheet(met.medium) && strength(light.sun_color) > 0.0);
    path.light += sunned.rgb;
    if (is_sheet(met.medium)) path.sunniness = sunned.a;
}

#endif
