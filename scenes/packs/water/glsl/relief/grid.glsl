// The grid of a sea's relief: rings round a pole under the camera, which widen as pixels do, and spokes that crowd
// into the view. The pack's `relief.rs` lays it out.

#ifndef RELIEF_GRID
#define RELIEF_GRID

#include "frame/view.glsl"

// The finest level of the bounds has a texel for this many cells each way.
const int BLOCK = 8;

layout(set = 1, binding = 31) uniform Grid {
    vec2 pole;
    vec2 heading;
    vec2 size;        // spokes and rings
    float crowding;   // how many times closer than even the spokes ahead are
    float core;       // a ring is as wide as its radius and this, over the density
    float density;
    float rim;        // the last ring's radius
} grid;

struct Gridded {
    vec2 place;    // in cells
    vec2 cell;     // its width between spokes, and between rings, in metres
    vec2 outward;
    float radius;
};

Gridded gridded(vec2 ground) {
    vec2 from_pole = ground - grid.pole + 1e-9;
    float radius = length(from_pole) + 1e-9;
    vec2 outward = from_pole / radius;
    float cosine = dot(outward, grid.heading), sine = outward.y * grid.heading.x - outward.x * grid.heading.y;
    // Both give the tangent of half the angle, and each is precise on its own side.
    vec2 halved = cosine > 0.0 ? vec2(sine, 1.0 + cosine) : vec2(sine < 0.0 ? cosine - 1.0 : 1.0 - cosine, abs(sine));
    vec2 place = vec2(grid.size.x * (0.5 + atan(grid.crowding * halved.x, halved.y) / PI), grid.density * log(1.0 + radius / grid.core));
    float spoke = PI * radius * ((1.0 + cosine) / grid.crowding + (1.0 - cosine) * grid.crowding) / grid.size.x;
    return Gridded(place, vec2(spoke, (radius + grid.core) / grid.density), outward, radius);
}

vec2 ground_at(vec2 place) {
    float angle = PI * (place.x / grid.size.x - 0.5);
    vec2 halved = normalize(vec2(grid.crowding * cos(angle), sin(angle)));
    vec2 turn = vec2(halved.x * halved.x - halved.y * halved.y, 2.0 * halved.x * halved.y);
    return grid.pole + grid.core * (exp(place.y / grid.density) - 1.0) * (turn.x * grid.heading + turn.y * vec2(-grid.heading.y, grid.heading.x));
}

// For a sampler that repeats, as the spokes do and the rings do not.
vec2 uv_on_grid(vec2 place) { return vec2(place.x, clamp(place.y, 0.5, grid.size.y - 0.5)) / grid.size; }

#endif
