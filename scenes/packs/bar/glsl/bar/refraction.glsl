// The backdrop as the cavity bends it.

#ifndef BAR_REFRACTION
#define BAR_REFRACTION

#include "bar/glass.glsl"
#include "bar/lens.glsl"

layout(set = 1, binding = 5) uniform Refraction {
    float strength;     // the shift at the wall, in half widths of the row
    float edge_power;
    bool has_refraction;
};

// What shows through a place in the cavity. Looking nearer to the middle than it is magnifies.
vec3 refracted(vec2 at) {
    float shift = has_refraction ? glass_shift(across(at), edge_power, strength) * row_at(at.y).y : 0.0;
    return backdrop(vec2(at.x - shift, at.y));
}

#endif
