// The ways on from a clear surface, and the choice among them. Paths from the camera and from the sun share it.
// Include this, and define `advance`.

#ifndef RAYS_BRANCHES
#define RAYS_BRANCHES

#include "rays/meeting.glsl"
#include "rays/path.glsl"
#include "rays/random.glsl"

// A path that carries less light than this ends.
const float FAINT = 0.002;
// A path's first branch is followed if it carries the first of these, and later ones the second.
const vec2 WORTH_FOLLOWING = vec2(0.01, 0.06);
// Glass that is smoother than this is polished.
const float POLISHED = 0.02;
// A surface that is less solid than this is a veil, with at least this chance of being lit.
const float MOST_VEIL = 0.25, LEAST_CHANCE = 0.125;

struct Branch {
    vec3 direction;
    vec3 share;        // of the light that arrives
    uint media;
    bool crosses;
    float spread;      // that it adds
};

struct Fork {
    Branch back;
    Branch on;
};

float strength(vec3 weight) { return max_component(weight); }
float ior_in(uint nested) { return media[innermost(nested)].ior; }

// A ray that leaves a body must have been in it, though it may have begun there unawares.
uint media_before(Flight flight, Meeting met) {
    return met.is_leaving && met.medium != AIR && !is_in(flight.media, met.medium) ? having_entered(flight.media, met.medium) : flight.media;
}

// Of a ray that has come `distance` through a lens or glass, by Beer and Lambert's law.
vec3 unabsorbed(uint medium, vec3 tint, float distance) {
    return exp((media[medium].tints_per_metre * log(max(tint, 1e-4)) - media[medium].absorption - media[medium].turbidity) * distance);
}

// A lens may have another colour at each end of a leg.
vec3 tint_along(Path path, Meeting met, uint medium) { return met.medium == medium ? 0.5 * (path.tint + met.tint) : path.tint; }

// Keeps a direction on its own side of a mesh's true face, which a smooth normal knows nothing of.
vec3 kept_on(vec3 side, vec3 direction) { return normalize(direction + max(0.002 - dot(direction, side), 0.0) * side); }

// What the clear share of a surface does with a ray, by the laws of Snell and Fresnel.
Fork fork_at(uint slot, Flight flight, Hit hit, Meeting met, float width) {
    uint beyond = flight.media, touching = (hit.kind & IS_MESH) != 0u ? hit.kind & 0xffu : AIR;
    if (met.medium != AIR) beyond = met.is_leaving ? having_left(beyond, met.medium) : having_entered(beyond, met.medium);
    if (met.medium != AIR && met.is_leaving && touching != AIR) beyond = having_entered(beyond, touching);

    vec3 normal = met.solid.normal;
    bool is_glass = met.ior != 1.0;
    if (is_glass && met.solid.roughness > POLISHED) {
        normal = visible_facet(normal, -flight.direction, square(met.solid.roughness), random_pair(slot, FOR_FACET));
    }
    bool is_wall = met.medium == AIR;
    float ratio = is_wall ? 1.0 / met.ior : ior_in(flight.media) / ior_in(beyond);
    float reflectance = ratio == 1.0 ? 0.0 : fresnel_dielectric(ratio, saturate(-dot(normal, flight.direction)));
    // A thin wall mirrors at both its faces.
    if (is_wall) reflectance = 2.0 * reflectance / (1.0 + reflectance);

    bool is_straight = is_wall || ratio == 1.0;
    vec3 bent = is_straight ? flight.direction : kept_on(-met.face, normalize_or(refract(flight.direction, normal, ratio), flight.direction));
    // A lens tints along the way within. Anything else does once, on the way in.
    vec3 tint = rank_of(met.medium) == 1u || (met.is_leaving && !is_wall) ? vec3(1.0) : met.tint;
    float clear = 1.0 - met.solidity, spread = min(width * met.curvature, 0.3) + (met.glitter < 0.0 ? 1.5 : 3.0) * met.slope;
    return Fork(
        Branch(kept_on(met.face, reflect(flight.direction, normal)), vec3(clear * reflectance), flight.media, false, spread),
        Branch(bent, clear * (1.0 - reflectance) * tint, beyond, true, is_straight ? 0.0 : 0.3 * spread));
}

// `reference` finds the sun on a solid that is nearly clear, such as mist, only by lot. This is the weight that makes up
// for it, or 0.
float sunning_weight(uint slot, float solidity) {
#ifdef REFERENCE
    float chance = max(solidity / MOST_VEIL, LEAST_CHANCE);
    if (solidity > 0.0 && chance < 1.0) return random_pair(slot, FOR_VEIL).x < chance ? 1.0 / chance : 0.0;
#endif
    return float(solidity > 0.0);
}

// Whether a path has a slot left for a branch that is worth it.
bool may_branch(uint slot, Path path, vec3 share) {
    uint branches = path.flags & BRANCH_COUNT;
    bool is_free = slot < leg.trunk_count && branches < uint(BRANCHES) && (path.flags & HAS_SCATTERED) == 0u;
    return is_free && strength(path.weight * share) > (branches == 0u ? WORTH_FOLLOWING.x : WORTH_FOLLOWING.y);
}

// One branch that stands for both. `reference` draws it by lot, and a photon of `traced` takes the stronger.
Branch either(uint slot, Branch stronger, Branch weaker) {
    float total = strength(stronger.share) + strength(weaker.share);
#ifdef REFERENCE
    if (total * random_pair(slot, FOR_CHOICE).x < strength(weaker.share)) stronger = weaker;
#endif
    stronger.share *= total / max(strength(stronger.share), 1e-9);
    return stronger;
}

// Stores a path that takes a branch, and returns its slot if it goes on.
uint send(uint slot, Path path, Meeting met, Branch branch, float width) {
    path.weight *= branch.share;
    path.spread = min(path.spread + branch.spread, 0.5);
    if (branch.crosses && rank_of(met.medium) == 1u) path.tint = met.tint;
    paths[slot] = stored(path);
    if (strength(path.weight) < FAINT || is_last_leg()) return NO_SLOT;
    flights[slot] = stored(Flight(clear_of(met, branch.direction, branch.crosses), width, branch.direction, branch.media));
    hits[slot] = stored(NO_HIT);
    return slot;
}

// Sends a path along the stronger branch, and if it `splits` another along the weaker. Returns the slots that go on.
uvec2 send_both(uint slot, Path path, Meeting met, Branch stronger, Branch weaker, bool splits, float width) {
    uint other = NO_SLOT;
    if (splits) {
        path.flags++;
        Path branch = path;
        branch.light = vec3(0.0);
        other = send(slot + (path.flags & BRANCH_COUNT) * leg.trunk_count, branch, met, weaker, width);
    }
    return uvec2(send(slot, path, met, stronger, width), other);
}

// Takes a path over what it has met, and returns the slots that go on.
uvec2 advance(uint slot);

#ifdef FUSED
#include "rays/fused.glsl"
#else
void main() {
    uint slot = own_slot();
    uvec2 next = uvec2(NO_SLOT);
    if (slot != NO_SLOT) next = advance(slot);
    enqueue(next);
}
#endif

#endif
