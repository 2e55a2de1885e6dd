// Reading the built field. Points are in voxels.
//
// A texel has the gradient g at its node n, and the field less g.n / 2. Adding g.p / 2 to the filtered texel gives the
// mean of linear interpolation and of the nodes' tangent planes, whose errors cancel (James 2020). So one fetch is
// exact for the quadratic field of a drop or a sheet, and brings a continuous normal.

#ifndef SKIN_ATLAS
#define SKIN_ATLAS

#include "frame/view.glsl"
#include "skin/body.glsl"
#include "skin/pages.glsl"

layout(set = 1, binding = 7) uniform texture3D atlas;
#ifdef DETAILS
layout(set = 1, binding = 8) uniform texture3D tints;
#endif

struct Brick {
    vec3 origin;   // its first node
    vec3 shelf;
};

Brick brick_at(ivec3 place, Entry entry) { return Brick(vec3(8 * place), vec3(three_bytes(entry.brick))); }

// Filters have eight bits of fraction. Rounding to those first gives the same result on any shelf. The far wall is left
// out: there a filter also reads the next shelf, which may be unwritten, and a NaN survives a weight of zero.
vec3 within(Brick brick, vec3 point) { return clamp(roundEven(256.0 * (point - brick.origin)), 0.0, 2047.0) / 256.0; }

// The gradient and the field.
vec4 field_in(Brick brick, vec3 point) {
    vec3 local = within(brick, point);
    vec4 texel = textureLod(sampler3D(atlas, linear_clamp), (9.0 * brick.shelf + 0.5 + local) * atlas_texel, 0.0);
    return vec4(texel.xyz, texel.w + 0.5 * dot(texel.xyz, local - 4.0));
}

vec3 tint_in(Brick brick, vec3 point) {
#ifdef DETAILS
    // This atlas's coordinates are not exact, so it keeps clear of both walls.
    vec3 place = 5.0 * brick.shelf + 0.5 + clamp(0.5 * (point - brick.origin), 0.01, 3.99);
    vec4 dye = textureLod(sampler3D(tints, linear_clamp), place / vec3(textureSize(tints, 0)), 0.0) + 1e-5;
    return dye.rgb / dye.a;
#else
    return vec3(1.0);
#endif
}

// The same anywhere. Away from the surface, only the sign means anything.
vec4 field_at(vec3 point) {
    ivec3 place = ivec3(floor(clamp(point / 8.0, -1e8, 1e8)));
    Entry entry = find_entry(place);
    if ((entry.shape & BOX) != 0u) return field_in(brick_at(place, entry), point);
    return vec4(0.0, 0.0, 0.0, (entry.shape & IS_LIQUID) != 0u ? -FAR_OUTSIDE : FAR_OUTSIDE);
}

#endif
