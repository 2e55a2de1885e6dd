// Whitewater, as the share of the skin that is matt and white.

#ifndef SKIN_FOAM
#define SKIN_FOAM

#include "noise/simplex3.glsl"
#include "skin/atlas.glsl"

layout(set = 1, binding = 13) uniform texture3D froth;

// What one particle of foam in each voxel hides, as an optical depth: on the surface, and as bubbles under it.
const vec2 HIDING = vec2(2.4, 0.8);
// Thin foam is lace and specks, and not an even veil. These are their cells in a voxel.
const float LACE = 0.17, GRAIN = 1.3;
// Some light always gets through. Less than the least is not worth lighting.
const float LEAST_FOAM = 0.03, MOST_FOAM = 0.95;

float foam_in(Brick brick, vec3 point) {
    vec2 depths = HIDING * textureLod(sampler3D(froth, linear_clamp), (9.0 * brick.shelf + 0.5 + within(brick, point)) * atlas_texel, 0.0).xy;
    if (depths.x + depths.y < LEAST_FOAM) return 0.0;
    vec3 threads = abs(simplex_slope(LACE * point));
    float lace = 0.25 + 1.5 * ramp(0.3, 0.0, min(threads.x, threads.z)), grain = 1.0 + 0.9 * simplex_slope(GRAIN * point).x;
    float specks = max(depths.x * lace * grain - 0.1, 0.0);
    return MOST_FOAM * ramp(LEAST_FOAM, 1.0, 1.0 - exp(-specks - depths.y));
}

#endif
