// Makes one ball of all that has joined the water in each bin, for the ripples to be stirred by.

#include "graph/items.glsl"
#include "liquid/lake.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 2) readonly buffer Bins { ivec4 bins[]; };
layout(set = 1, binding = 3) writeonly buffer Balls { vec4 balls[]; };
layout(set = 1, binding = 4) writeonly buffer States { vec4 states[]; };

// Liquid opens a hollow far wider than itself, and drags air down with it. So its ball is this wide for a cube of unit
// side, and this much faster than a solid one.
const float RADIUS = 1.2, VIGOUR = 2.0;

void main() {
    int bin = int(item_index(64u));
    if (bin >= BINS * BINS) return;
    vec4 sums = vec4(bins[2 * bin]);
    float mean = 1.0 / (PARTS * max(sums.w, 1.0));
    vec2 middle = corner + (vec2(bin % BINS, bin / BINS) + mean * vec2(bins[2 * bin + 1].xy)) * width / float(BINS);
    balls[bin] = vec4(middle.x, 0.0, middle.y, sums.w > 0.0 ? RADIUS * spacing * pow(sums.w, 1.0 / 3.0) : 0.0);
    states[2 * bin] = vec4(VIGOUR * mean * sums.xyz, 0.0);
    states[2 * bin + 1] = vec4(0.0);
}
