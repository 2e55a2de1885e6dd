// Removes the particles that have fallen into open water, and notes where.

#define MOVES

#include "liquid/lake.glsl"
#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

// The water's surface and its bottom. Where there is none, both are far below.
layout(set = 1, binding = 1) readonly buffer Soundings { vec2 soundings[]; };
layout(set = 1, binding = 2) buffer Bins { int bins[]; };

// In spacings. A particle goes once the end of its skin is out of sight.
const float SUNK = 2.0;

void main() {
    uint particle = item_index(64u);
    if (!is_alive(particle)) return;
    vec3 position = spheres[particle].xyz, velocity = motions[3u * particle].xyz;
    vec2 place = (position.xz - corner) / width;
    ivec2 nearest = clamp(ivec2(place * float(SOUNDINGS)), 0, SOUNDINGS - 1), bin = ivec2(floor(place * float(BINS)));
    vec2 water = soundings[nearest.x + SOUNDINGS * nearest.y];
    // Liquid that rises is on its way out, as from a fountain under the surface.
    if (velocity.y >= 0.0 || position.y > water.x - SUNK * spacing || position.y - velocity.y / 30.0 < water.y) return;
    spheres[particle] = vec4(0.0);
    if (bin != clamp(bin, 0, BINS - 1)) return;
    ivec4 motion = ivec4(PARTS * clamp(velocity, -50.0, 50.0), 1);
    ivec2 within = ivec2(PARTS * fract(place * float(BINS)));
    int first = 8 * (bin.x + BINS * bin.y);
    for (int part = 0; part < 4; part++) atomicAdd(bins[first + part], motion[part]);
    for (int part = 0; part < 2; part++) atomicAdd(bins[first + 4 + part], within[part]);
}
