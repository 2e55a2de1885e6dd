// Places the specks of a fall's spray. Each belongs to a source, and flies again and again, so none has a state.
// It is one of DROPS that leave the sheet, a SPLASH where that lands, or the MIST that drifts from there.

#include "frame/hash.glsl"
#include "frame/math.glsl"
#include "graph/items.glsl"

layout(local_size_x = 64) in;

const vec3 UP = vec3(0.0, 1.0, 0.0);
const uint SPECKS = 32u;
// The share of the river's width that is wet, and the jets across that.
const float WET = 0.72, JETS = 11.0;
// The share of the wind's speed that blows in a valley.
const float LOW_WIND = 0.3;
// The least share of the specks that is kept in the distance.
const float FEWEST = 0.05;

struct Source {
    vec3 middle;
    float speed;   // that of the fall so far
    vec3 side;
    float width;
    vec3 heading;
};

layout(set = 0, binding = 0) uniform Shedding {
    vec3 eye;
    vec2 smallness;  // at the eye, and more for each metre from it. Where it is over 1, specks are thinned out
    vec2 wind;
    float flight;    // seconds
    float flights;   // since the clock's period began
    float amount;
    uint count;
};
layout(set = 0, binding = 1) readonly buffer Sources { Source sources[]; };
layout(set = 0, binding = 2) writeonly buffer Specks { vec4 specks[]; };

// How a speck sets out. It takes the `last` velocity by a share of `drag` each second.
struct Launch {
    vec3 velocity;
    vec3 last;
    float drag;
    float fineness;
};

// `vigour` is that of its jet, and `lots` are its own. All are from 0 to 1.
Launch launch(Source source, float vigour, vec4 lots) {
    vec3 downstream = cross(UP, source.side), breeze = LOW_WIND * vec3(wind.x, 0.0, wind.y), stray = 2.0 * lots.xyz - 1.0;
#if defined(DROPS)
    vec3 velocity = source.speed * (0.8 * source.heading + 0.22 * vigour * lots.w * downstream + 0.04 * stray);
    return Launch(velocity, breeze - 9.0 * UP, 1.1, 0.3);
#elif defined(SPLASH)
    vec3 velocity = source.speed * ((0.1 + 0.5 * vigour) * lots.w * UP + 0.3 * lots.y * downstream + 0.08 * stray.x * source.side);
    return Launch(velocity, breeze - 4.0 * UP, 1.8, 0.2);
#else
    // The fall drags air down with it, which spreads from its foot and then rises.
    vec3 velocity = source.speed * (0.26 * lots.y * downstream + 0.2 * stray.x * source.side + 0.22 * vigour * lots.w * UP);
    return Launch(velocity, breeze + 0.06 * source.speed * square(lots.z) * UP, 0.7, 1.0);
#endif
}

void main() {
    uint index = item_index(64u);
    if (index >= count) return;
    Source source = sources[index / SPECKS];
    float phase = to_unit(hash(index)), life = flights + phase, age = flight * fract(life);
    uint lot = hash(uvec2(index, uint(life) & 127u));
    vec4 lots = unpackUnorm4x8(lot);
    float across = to_unit(hash(lot));
    // Neighbours that set out together fly alike.
    float vigour = square(to_unit(hash(uvec2(JETS * across, uint(6.0 * (floor(life) + 128.0 - phase)) % 768u))));

    Launch start = launch(source, vigour, lots);
    float kept = exp(-start.drag * age);
    vec3 flown = start.last * age + (start.velocity - start.last) * (1.0 - kept) / start.drag;
    float weight = ramp(0.0, 0.06, age / flight) * square(1.0 - age / flight) * (0.4 + 1.8 * vigour);
    // Each fades out at its own distance, and the rest make up for it.
    float share = clamp(1.0 / square(max(smallness.x + smallness.y * distance(eye, source.middle), 1e-3)), FEWEST, 2.0);
    weight *= ramp(share, 0.5 * share, to_unit(hash(uvec2(index, 1u)))) / min(0.75 * share, 1.0);
#ifdef SPLASH
    weight *= ramp(-0.2, 0.0, flown.y);
#endif
    specks[index] = vec4(source.middle + WET * (across - 0.5) * source.width * source.side + flown, amount * weight);
    specks[count + index] = vec4(0.1 * mix(start.last, start.velocity, kept), min(start.fineness + 0.3 * age, 1.0));
}
