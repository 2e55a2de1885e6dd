// Places the specks of spray. Each belongs to one cell of a lattice on the water, and flies again and again.
// Whether a flight shows depends on what broke there as it began, so no speck has a state. With WASH, only bows throw any.

#define NO_LUMPS

#include "frame/hash.glsl"
#include "sea/memory.glsl"
#include "water/waves.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const float GRAVITY = 9.81;
// In seconds. It divides the clock's period.
const float FLIGHT = 2.0;
// How soon a speck takes the wind's speed, per second, and the share of that speed that blows among the crests.
const float DRAG = 1.1, LOW_WIND = 0.7;
// In cells.
const uint JET = 8u;
// Crests begin to shed spray at the first wind speed, and shed all they can at the second.
const vec2 TEARING = vec2(8.0, 20.0);

layout(set = 2, binding = 0) uniform Lattice {
    ivec3 first_cell;    // its number along x and z, and how many cells there are across
    float cell_size;
    vec2 corner;         // about the camera
    float flights;       // since the clock's period began
    float amount;
    vec2 handover;       // the distances at which it has none of the spray, and all
    float since;         // the memory's last step, in seconds
    int memory_side;
};
layout(set = 2, binding = 1) writeonly buffer Specks { vec4 specks[]; };
#ifdef WHITECAPS
layout(set = 2, binding = 2) readonly buffer Memory { uint memory[]; };
#endif

// What throws a speck: how much of it there is, its speed along x and z and upwards, and where it began, from its water now.
struct Throw {
    float amount;
    vec3 velocity;
    vec3 start;
};

Throw stronger(Throw a, Throw b) {
    if (a.amount >= b.amount) return a;
    return b;
}

#ifdef WHITECAPS
// The two strengths of a memory part at a known rate, which tells when its crest broke.
Throw from_whitecap(vec2 rest, float age) {
    Patchwork patchwork = patchwork_at(rest);
    ivec2 texel = ivec2(fract(uv_in(patchwork, int(patchwork.weights.y > patchwork.weights.x))) * float(memory_side)) & (memory_side - 1);
    vec2 strengths = recalled(memory[texel.y * memory_side + texel.x], since);
    float passed = (strengths.y - strengths.x) / (1.0 / LIVES.x - 1.0 / LIVES.y), strength = strengths.y + passed / LIVES.y;
    float amount = 0.35 * ramp(0.05, 0.6, strength) * ramp(0.7, 0.3, abs(passed - age)) * ramp(TEARING.x, TEARING.y, waves.wind_speed);
    float speed = sqrt(GRAVITY * waves.sea_height);
    return Throw(amount, speed * vec3(0.6 * waves.wind_heading, 0.55).xzy, vec3(0.0, 0.2 * waves.sea_height * age, 0.0));
}
#endif

#ifdef SHORE
Throw from_surf(vec2 rest, float age) {
    Sounding here = sounding_at(rest);
    if (here.share + here.rock <= 0.0) return Throw(0.0, vec3(0.0), vec3(0.0));
    Surf then = surf_at(here, -age * waves.pace, 0.0);
    float speed = sqrt(GRAVITY * then.height), landing = here.plunge * ramp(1.8, 1.3, then.excess);
    vec2 way = here.wave / max(length(here.wave), 1e-6);
    Surf now = surf_at(here, 0.0, 0.0);
    vec3 fall = then.offset + then.thrown - now.offset - now.thrown;
    float size = ramp(0.15, 0.6, then.height / waves.greatest_height);
    Throw roller = Throw(size * then.roller * (0.15 + 3.0 * landing), speed * vec3(1.9 * way, 0.55 + 0.9 * landing).xzy, fall);
    Throw lip = Throw(1.5 * then.lip * then.lip, speed * vec3(1.2 * way, 0.7).xzy, fall);

    // The open sea's height is known only as it is now, so the crest is looked for where it has got to.
    float period = TAU / max(waves.pace, 1e-3);
    vec2 onwards = normalize(vec2(waves.across.y, -waves.across.x)) * age / (period * length(waves.across));
    float surge = (then.offset.y + sea_at(rest + onwards, 0.0, then.gains.xyyy).offset.y) / max(waves.sea_height, 1e-3);
    Throw rock = Throw(4.0 * here.rock * ramp(0.12, 0.4, surge), sqrt(GRAVITY * waves.sea_height) * vec3(0.2 * way, 1.7).xzy, vec3(0.0));
    return stronger(stronger(roller, lip), rock);
}
#endif

#ifdef WASH
// Every cell throws a speck within this many seconds of a splash.
const float SPLASHING = 0.45;
// In metres a second.
const float LEAST_SPLASH = 4.0;

// It flies up, and away from the hull. No faster than gravity allows at the scale that the wash was made for.
Throw from_bow(vec2 ground, float delay, out float age) {
    vec2 splash = splash_over(ground), step = vec2(0.004 * waves.wash_width, 0.0);
    float fastest = sqrt(0.22 * GRAVITY * waves.wash_width), speed = min(7.0 * splash.x, fastest);
    age = clamp(splash.y - SPLASHING * delay, 0.0, FLIGHT);
    if (speed <= LEAST_SPLASH) return Throw(0.0, vec3(0.0), vec3(0.0));
    vec2 outward = splash.x - vec2(splash_over(ground + step).x, splash_over(ground + step.yx).x);
    outward /= length(outward) + 0.05 * splash.x;
    float amount = 2.0 * ramp(LEAST_SPLASH, 22.0, speed) * length_squared(outward);
    return Throw(amount, speed * vec3(0.55 * outward, 1.0).xzy, step.x * vec3(outward, 0.5).xzy);
}
#endif

void main() {
    // A cell keeps its speck as the lattice moves, and so its droplets too.
    ivec2 slot = ivec2(gl_GlobalInvocationID.xy), within = (slot - first_cell.xy) & (first_cell.z - 1);
    uint name = hash(uvec2(first_cell.xy + within) & 0xffffu);
#ifdef WASH
    // Its splash says when it flies.
    float now = 0.0;
#else
    float now = flights;
#endif
    float life = now + to_unit(name), age = FLIGHT * fract(life);
    uint flight = hash(name ^ (uint(life) & 127u));
    vec4 lots = unpackUnorm4x8(flight), more = unpackUnorm4x8(hash(flight));
    vec2 rest = corner + cell_size * (vec2(within) + lots.xy);

    Throw thrown = Throw(0.0, vec3(0.0), vec3(0.0));
#ifdef WASH
    thrown = from_bow(rest + wave_at(rest, 2.0).offset.xz, fract(life), age);
#elif defined(WHITECAPS)
    thrown = from_whitecap(rest, age);
#endif
#if defined(SHORE) && !defined(WASH)
    thrown.amount *= 1.0 - sounding_at(rest).share;
    thrown = stronger(thrown, from_surf(rest, age));
#endif
    vec2 room = min(vec2(within), vec2(first_cell.z - within)) / float(first_cell.z);
    float own = ramp(0.0, 0.1, min(room.x, room.y)) * ramp(handover.x, handover.y, length(rest));
    vec4 speck = vec4(0.0, 0.0, 0.0, own * amount * thrown.amount * ramp(0.0, 0.08, age) * square(1.0 - age / FLIGHT));
    if (speck.w > 0.0) {
        // Neighbours fly alike, in jets.
        uvec2 jet = uvec2(first_cell.xy + within) / JET & 0xfffu;
        float vigour = square(to_unit(hash(uvec3(jet, uint(4.0 * (now - fract(life)) + 512.0) & 511u))));
        thrown.velocity.y *= 0.55 + 0.8 * vigour;
        vec3 velocity = thrown.velocity * vec3(1.0, 0.25 + lots.z * lots.z, 1.0) + 0.4 * thrown.velocity.y * (more.xyz - 0.5);
        // Fine spray falls slowly.
        vec3 last = vec3(LOW_WIND * waves.wind_speed * waves.wind_heading, -(0.15 + 0.85 * lots.w) * GRAVITY / DRAG).xzy;
        vec3 flown = last * age + (velocity - last) * (1.0 - exp(-DRAG * age)) / DRAG;
        speck.w *= (0.3 + 2.1 * vigour) * ramp(-0.3, 0.0, thrown.start.y + flown.y);
        speck.xyz = vec3(rest.x, waves.level, rest.y) + thrown.start + wave_at(rest, 0.0).offset + flown;
    }
    specks[slot.y * first_cell.z + slot.x] = speck;
}
