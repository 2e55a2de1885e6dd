// Whitewater, as the share of the skin that is matt and white.

#ifndef SKIN_FOAM
#define SKIN_FOAM

#include "noise/simplex3.glsl"
#include "skin/atlas.glsl"

layout(set = 1, binding = 13) uniform texture3D froth;

// What one particle of foam in each voxel hides, as an optical depth: on the surface, and in each voxel under it.
const float FOAM_HIDING = 2.4, BUBBLE_HIDING = 0.14;
// Foam is patches with edges, and not an even veil. There is none under this optical depth.
const float THINNEST_FOAM = 0.35;
// Its lace turns through this many radians for each doubling of the depth, and its grain has this many cells in a voxel.
const float THREADS = 2.2, GRAIN = 1.6;
// Bubbles are looked for at so many places, so many voxels apart. Less light gets to each than to the last.
const int SOUNDINGS = 10;
const float SOUNDING_STRIDE = 4.0, DIMMING = 0.8;
// Some light always gets through. Less than the least is not worth lighting.
const float LEAST_FOAM = 0.03, MOST_FOAM = 0.95;

// The foam at a point, and that within a few voxels of it.
vec2 froth_in(Brick brick, vec3 point) {
    return textureLod(sampler3D(froth, linear_clamp), (9.0 * brick.shelf + 0.5 + within(brick, point)) * atlas_texel, 0.0).xy;
}

// The share of a ray that bubbles send back, up to where it leaves the liquid.
float bubbles_along(vec3 point, vec3 direction) {
    float seen = 0.0, passed = 1.0;
    for (int sounding = 0; sounding < SOUNDINGS; sounding++) {
        vec3 under = point + SOUNDING_STRIDE * (float(sounding) + 0.5) * direction;
        ivec3 place = ivec3(floor(under / 8.0));
        Entry entry = find_entry(place);
        Brick brick = brick_at(place, entry);
        if ((entry.brick & HAS_SHELF) == 0u || field_in(brick, under).w < 0.0) break;
        float clear = exp(-BUBBLE_HIDING * SOUNDING_STRIDE * froth_in(brick, under).y);
        seen += passed * (1.0 - clear);
        passed *= DIMMING * clear;
    }
    return seen;
}

// `inwards` is the way that a ray goes on into the liquid, or zero if it is leaving.
float foam_in(Brick brick, vec3 point, vec3 inwards) {
    float depth = FOAM_HIDING * froth_in(brick, point).x, clear = 1.0;
    if (depth > THINNEST_FOAM) {
        // Its threads follow the contours of the foam itself, and so go with the flow.
        float lace = 0.2 + 1.2 * square(sin(THREADS * log2(depth / THINNEST_FOAM)));
        clear = exp(-(depth - THINNEST_FOAM) * lace * max(1.0 + 0.9 * simplex_slope(GRAIN * point).x, 0.1));
    }
    if (inwards != vec3(0.0)) clear *= 1.0 - bubbles_along(point, inwards);
    return MOST_FOAM * ramp(LEAST_FOAM, 1.0, 1.0 - clear);
}

#endif
