// Places the specks of spray. Each belongs to one cell of a lattice on the water, and flies again and again.
// Whether a flight shows depends on what broke there as it began, so no speck has a state. With WASH, only bows throw any.

#include "frame/hash.glsl"
#include "sea/memory.glsl"
#include "water/lace_map.glsl"
#include "water/waves.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const float GRAVITY = 9.81;
// In seconds. It divides the clock's period.
const float FLIGHT = 2.0;
// How soon a speck takes the wind's speed, per second, and the share of that speed that blows among the crests.
const float DRAG = 1.1, LOW_WIND = 0.7;
// The cells across the pattern of jets.
const int JETS_TILE = 128;
// A fainter speck is not worth drawing.
const float LEAST_SPECK = 0.01;
// Crests begin to shed spray at the first wind speed, and shed all they can at the second.
const vec2 TEARING = vec2(8.0, 20.0);

layout(set = 2, binding = 0) uniform Lattice {
    ivec3 first_cell;    // its number along x and z, and how many cells there are across
    float cell_size;
    vec2 corner;         // about the camera
    float flights;       // since the clock's period began
    float amount;
    vec4 handover;       // the middle of the finest lattice, and how far from that this one has none of the spray, and all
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
    float wildness;   // how far its jets differ
    float fineness;   // from clots at 0 to mist at 1
};

const Throw NO_THROW = Throw(0.0, vec3(0.0), vec3(0.0), 0.0, 0.0);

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
    return Throw(amount, speed * vec3(0.6 * waves.wind_heading, 0.55).xzy, vec3(0.0, 0.2 * waves.sea_height * age, 0.0), 1.0, 0.5);
}
#endif

#ifdef SHORE
// The open sea's height is known only as it is now, so the crest is looked for where it has got to.
Throw from_rock(Sounding here, Surf then, float age) {
    float period = TAU / max(waves.pace, 1e-3);
    vec2 onwards = normalize(vec2(waves.across.y, -waves.across.x)) * age / (period * length(waves.across));
    float surge = (then.offset.y + sea_at(here.rest + onwards, 0.0, then.gains.xyyy).offset.y) / max(waves.sea_height, 1e-3);
    vec3 velocity = sqrt(GRAVITY * waves.sea_height) * vec3(0.2 * normalize(here.wave + 1e-9), 1.6).xzy;
    return Throw(5.0 * here.rock * ramp(0.12, 0.4, surge), velocity, vec3(0.0), 1.0, 0.1);
}

// Its start is from the water's rest. `lot` chooses among the parts of a breaker.
Throw from_breaker(Sounding here, Surf then, float age, float lot) {
    vec2 way = normalize(here.wave + 1e-9);
    vec3 start = then.offset + then.thrown, along = vec3(way.x, 0.0, way.y) * waves.pace / max(length(here.wave), 1e-3);
    vec3 up = vec3(0.0, sqrt(GRAVITY * then.height), 0.0);
    float size = ramp(0.15, 0.6, then.height / waves.greatest_height), young = ramp(FLIGHT, 0.0, 1.6 * age);
    Throw froth = Throw(3.0 * size * then.roller * sqrt(then.hump) * young, 1.25 * along + 0.5 * up, start, 0.8, 0.2);
    Throw burst = Throw(16.0 * size * square(then.burst), 1.25 * along + 1.8 * up, start, 1.0, 0.05);
    // A crest feathers as it pitches. Some of that falls with the lip, and the wind takes the rest back.
    float edge = then.curl > 0.0 ? square(then.lip) * ramp(0.8, 1.0, then.hump) : 0.0;
    Throw mane = Throw(1.3 * then.lip * ramp(1.0, 0.5, then.curl), 0.6 * along + 0.7 * up, start, 0.6, 0.5);
    Throw curtain = Throw(6.0 * edge * ramp(0.3, 0.8, then.curl) * ramp(0.6, 0.0, age), 1.9 * along - 0.4 * then.curl * up, start, 0.25, 0.35);
    if (lot < 0.5) return stronger(burst, mane);
    return stronger(stronger(froth, curtain), Throw(0.3 * burst.amount, burst.velocity, burst.start, 1.0, 0.6));
}
#endif

#ifdef WASH
// Every cell throws a speck within this long of a splash, over the root of the wash's width over gravity.
const float SPLASHING = 0.06;
// Of the fastest.
const float LEAST_SPLASH = 0.17;

// It flies up, and away from the hull. No faster than gravity allows at the scale that the wash was made for.
Throw from_bow(vec2 ground, float delay, out float age) {
    vec2 splash = splash_over(ground), step = vec2(0.004 * waves.wash_width, 0.0);
    float fastest = sqrt(0.22 * GRAVITY * waves.wash_width), speed = min(7.0 * splash.x, fastest);
    age = clamp(splash.y - SPLASHING * sqrt(waves.wash_width / GRAVITY) * delay, 0.0, FLIGHT);
    if (speed <= LEAST_SPLASH * fastest) return NO_THROW;
    vec2 outward = splash.x - vec2(splash_over(ground + step).x, splash_over(ground + step.yx).x);
    outward /= length(outward) + 0.05 * splash.x;
    float amount = 3.0 * ramp(LEAST_SPLASH, 0.9, speed / fastest) * length_squared(outward);
    vec3 start = step.x * vec3(outward, 0.5).xzy;
#ifdef SHORE
    // A breaker has run on under it since.
    Sounding here = sounding_at(ground);
    start += surf_at(here, -age * waves.pace, 0.0).offset - surf_at(here, 0.0, 0.0).offset;
#endif
    return Throw(amount, speed * vec3(0.7 * outward, 1.0).xzy, start, 1.0, 0.1);
}
#endif

void main() {
    // A cell keeps its speck as the lattice moves, and so its droplets too.
    ivec2 slot = ivec2(gl_GlobalInvocationID.xy), within = (slot - first_cell.xy) & (first_cell.z - 1);
    int index = slot.y * first_cell.z + slot.x;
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

    Throw thrown = NO_THROW;
#ifdef WASH
    thrown = from_bow(rest + wave_at(rest, 2.0).offset.xz, fract(life), age);
#elif defined(WHITECAPS)
    thrown = from_whitecap(rest, age);
#endif
    bool is_carried = true;
#if defined(SHORE) && !defined(WASH)
    Sounding here = sounding_at(rest);
    thrown.amount *= 1.0 - here.share;
    Surf then = surf_at(here, -age * waves.pace, cell_size);
    if (here.rock > 0.0) thrown = stronger(thrown, from_rock(here, then, age));
    Throw broken = from_breaker(here, then, age, more.w);
    is_carried = broken.amount <= thrown.amount;
    thrown = stronger(thrown, broken);
#endif
    vec2 room = min(vec2(within), vec2(first_cell.z - within)) / float(first_cell.z);
    float own = ramp(0.0, 0.06, min(room.x, room.y)) * ramp(handover.z, handover.w, max(abs(rest.x - handover.x), abs(rest.y - handover.y)));
    vec4 speck = vec4(0.0, 0.0, 0.0, own * amount * thrown.amount * ramp(0.0, 0.05, age) * square(1.0 - age / FLIGHT));
    if (speck.w > LEAST_SPECK) {
        // Neighbours fly alike: each billow is a jet, which fans out, and most of which is near its head.
        vec2 uv = (vec2((first_cell.xy + within) & (JETS_TILE - 1)) + lots.xy) / float(JETS_TILE) + (now - fract(life)) * vec2(0.0625, 0.09375);
        float vigour = billows_at(uv, 0.0);
        vec2 fan = 2.0 * (vigour - vec2(billows_at(uv + vec2(0.008, 0.0), 0.0), billows_at(uv + vec2(0.0, 0.008), 0.0)));
        float speed = abs(thrown.velocity.y) + 0.15 * length(thrown.velocity.xz), lag = lots.z * lots.z;
        vec3 velocity = thrown.velocity + speed * (thrown.wildness * vec3(0.6 * fan, 0.75 * vigour - 0.6 * lag).xzy + 0.12 * (more.xyz - 0.5));
        // Fine spray falls slowly.
        float lightness = lots.w * square(lots.w);
        vec3 last = vec3(LOW_WIND * waves.wind_speed * waves.wind_heading, -(1.0 - 0.85 * lightness) * GRAVITY / DRAG).xzy;
        vec3 flown = last * age + (velocity - last) * (1.0 - exp(-DRAG * age)) / DRAG;
        speck.w *= (1.0 - 0.8 * lightness) * exp(3.0 * thrown.wildness * vigour);
        speck.xyz = vec3(rest.x, waves.level, rest.y) + thrown.start + flown;
        // A jet stretches as it flies.
        vec3 streak = (mix(last, velocity, exp(-0.3 * DRAG * age)) * vec3(0.5, 1.0, 0.5) + speed * vec3(more.y - 0.5, 0.0, lots.x - 0.5)) * (0.03 + 0.12 * age);
        specks[first_cell.z * first_cell.z + index] = vec4(streak, min(thrown.fineness + 0.4 * age, 1.0));
        if (is_carried) {
            speck.xyz += wave_at(rest, 0.0).offset;
            speck.w *= ramp(-0.3, 0.0, thrown.start.y + flown.y);
        }
    } else {
        speck.w = 0.0;
    }
    specks[index] = speck;
}
