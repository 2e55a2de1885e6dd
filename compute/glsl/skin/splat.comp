// Spreads each particle's mass over 27 nodes with a quadratic B-spline, whose variance is the same wherever it falls.
// Three invocations share a particle, side by side along x, so that their additions reach memory together.

#include "graph/items.glsl"
#include "skin/bricks.glsl"
#include "skin/particle.glsl"

layout(local_size_x = 96) in;

layout(set = 2, binding = 0) buffer Masses { uint masses[]; };

// The weights of the nodes before, at and after the nearest.
vec3 spline(float offset) { return vec3(0.5 * square(0.5 - offset), 0.75 - square(offset), 0.5 * square(0.5 + offset)); }

void main() {
    uint item = item_index(96u);
    Particle particle = particle_at(item / 3u);
    if (particle.mass == 0.0) return;
    uint home = number_of(find_entry(particle.home));
    if (home == NONE) return;

    int x = int(item % 3u);
    vec3 nearest = floor(particle.position + 0.5), offset = particle.position - nearest;
    vec3 along_x = spline(offset.x), along_y = spline(offset.y), along_z = spline(offset.z);
    float mass = UNIT_MASS * particle.mass * (x == 0 ? along_x.x : x == 1 ? along_x.y : along_x.z);
    ivec3 first = ivec3(nearest) - 1 - 8 * particle.home;
    for (int z = 0; z < 3; z++) {
        for (int y = 0; y < 3; y++) {
            uint node = node_index(home, first + ivec3(x, y, z));
            if (node != NONE) atomicAdd(masses[node], uint(mass * along_y[y] * along_z[z] + 0.5));
        }
    }
}
