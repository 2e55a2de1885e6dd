// Removes the particles that have fallen into open water, and notes where any went in or came out.

#define MOVES

#include "liquid/lake.glsl"
#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

// The water's surface and its bottom. Where there is none, both are far below.
layout(set = 1, binding = 1) readonly buffer Soundings { vec2 soundings[]; };
layout(set = 1, binding = 2) buffer Bins { int bins[]; };

// In spacings. A particle goes once the end of its skin is out of sight.
const float SUNK = 2.0;
const float STEP = 1.0 / 60.0;

vec2 water_at(vec3 position) {
    ivec2 nearest = clamp(ivec2((position.xz - corner) / width * float(SOUNDINGS)), 0, SOUNDINGS - 1);
    return soundings[nearest.x + SOUNDINGS * nearest.y];
}

// Liquid that rises is on its way out, as from a fountain under the surface.
bool is_sinking(vec3 position, vec3 velocity) {
    vec2 water = water_at(position);
    return velocity.y < 0.0 && position.y <= water.x - SUNK * spacing && position.y - 2.0 * velocity.y * STEP >= water.y;
}

#ifdef WHITEWATER
layout(set = 1, binding = 3) uniform Splash {
    float amount;
    float lifetime;
};
// As in `liquid/whitewater.comp`.
layout(set = 1, binding = 4) buffer Specks { vec4 specks[]; };
layout(set = 1, binding = 5) buffer Drifts { vec4 drifts[]; };

// In metres a second, from no splash to the most. Then this share of the particles throw up a speck.
const vec2 SPLASHING = vec2(1.0, 5.0);
const float SPLASHED = 0.07;
// Over the speed of the fall: the most that a speck rises at, and spreads at.
const float REBOUND = 0.45, SCATTER = 0.2;

void splash(uint particle, vec3 position, vec3 velocity) {
    vec4 lots = lots_of(particle, floatBitsToUint(velocity.y));
    if (lots.w >= amount * SPLASHED * ramp(SPLASHING.x, SPLASHING.y, -velocity.y)) return;
    vec2 sideways = SCATTER * (velocity.xz - velocity.y * (2.0 * lots.xz - 1.0));
    specks[particle] = vec4(position, 1.0);
    drifts[particle] = vec4(sideways.x, -velocity.y * REBOUND * mix(0.2, 1.0, square(lots.y)), sideways.y, 0.5 / lifetime);
}
#endif

void main() {
    uint particle = item_index(64u);
#ifdef WHITEWATER
    if (particle < pool && specks[particle].w > 0.0 && is_sinking(specks[particle].xyz, drifts[particle].xyz)) specks[particle] = vec4(0.0);
#endif
    if (!is_alive(particle)) return;
    vec3 position = spheres[particle].xyz, velocity = motions[3u * particle].xyz;
    vec2 place = (position.xz - corner) / width, water = water_at(position);
    ivec2 bin = ivec2(floor(place * float(BINS)));
    bool comes_out = position.y > water.x && position.y - velocity.y * STEP <= water.x, goes_in = is_sinking(position, velocity);
    if (!comes_out && !goes_in) return;
    if (goes_in) spheres[particle] = vec4(0.0);
#ifdef WHITEWATER
    if (goes_in) splash(particle, vec3(position.x, water.x, position.z), velocity);
#endif
    if (bin != clamp(bin, 0, BINS - 1)) return;
    ivec4 motion = ivec4(PARTS * clamp(velocity, -50.0, 50.0), 1);
    ivec2 within = ivec2(PARTS * fract(place * float(BINS)));
    int first = 8 * (bin.x + BINS * bin.y);
    for (int part = 0; part < 4; part++) atomicAdd(bins[first + part], motion[part]);
    for (int part = 0; part < 2; part++) atomicAdd(bins[first + 4 + part], within[part]);
}
