// Notes where a pixel meets the water, for `water/shade.comp`.

#include "water/mask.glsl"
#include "water/record.glsl"

layout(location = 0) in vec3 surface_position;
layout(location = 1) in vec2 surface_rest;
#ifdef RIVER
// The first of its patch's three vertices, and the weights of the next two.
layout(location = 6) flat in int course_vertex;
layout(location = 7) in vec2 course_weights;
#endif
layout(location = 0) out vec4 record;

void main() {
    record.x = recorded_depth(surface_position, !gl_FrontFacing);
#ifdef RIVER
    record.yzw = vec3(course_vertex, course_weights);
#else
    // The footprint is in widths of a pixel.
    float width = pixel_size_at(abs(record.x));
    record.yzw = vec3(paired(surface_position.xz - surface_rest), paired(dFdx(surface_rest) / width), paired(dFdy(surface_rest) / width));
#endif
#ifdef MASKED
    if (is_masked(surface_position)) discard;
#endif
}
