// The cavity as a lens.

#ifndef BAR_REFRACTION
#define BAR_REFRACTION

#include "bar/glass.glsl"

layout(set = 1, binding = 5) uniform Refraction {
    float strength;     // the shift at the wall, in half widths of the row
    float edge_power;
    bool has_refraction;
};

// What shows through a place in the cavity. Looking nearer to the middle than it is magnifies.
vec3 refracted(vec2 at) {
    float e = across(at);
    float shift = has_refraction ? sign(e) * pow(max(abs(e), 1e-6), edge_power) * strength * row_at(at.y).y : 0.0;
    return backdrop(vec2(at.x - shift, at.y));
}

#endif
