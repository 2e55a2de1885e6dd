// Divides each edge by its size on the screen, and drops patches that are out of view.

#include "water/course.glsl"
#include "water/spacing.glsl"

layout(vertices = 3) out;

layout(location = 0) in vec3 corner[];
layout(location = 0) out vec3 patch_corner[];
#ifdef RIVER
layout(location = 1) in Course course[];
layout(location = 1) out Course patch_course[];
layout(location = 5) in int vertex[];
layout(location = 5) out int patch_vertex[];
#endif

float divisions(vec3 from, vec3 to) {
    // Both patches on an edge must do the same sums in the same order.
    bool swapped = from.x != to.x ? from.x > to.x : from.z != to.z ? from.z > to.z : from.y > to.y;
    vec3 first = swapped ? to : from, edge = (swapped ? from : to) - first;
    vec3 nearest = first + edge * saturate(dot(view.eye - first, edge) / max(length_squared(edge), 1e-12));
    float spacing = wanted_spacing(nearest);
    return mix(1.0, clamp(length(edge) / spacing, 1.0, 64.0), step(2.5 * spacing, waves.longest));
}

bool is_out_of_view() {
    vec3 middle = (corner[0] + corner[1] + corner[2]) / 3.0;
    float radius = max(distance(middle, corner[0]), max(distance(middle, corner[1]), distance(middle, corner[2])));
    radius += 5.0 * waves.swing;
    vec3 offset = middle - view.eye;
    vec2 half_size = vec2(length(view.right), length(view.down));
    vec2 across = abs(vec2(dot(offset, view.right), dot(offset, view.down))) / half_size;
    vec2 outside = view.orthographic ? across - half_size : (across - half_size * depth_of(middle)) / sqrt(1.0 + half_size * half_size);
    return max(outside.x, outside.y) > radius;
}

void main() {
    patch_corner[gl_InvocationID] = corner[gl_InvocationID];
#ifdef RIVER
    patch_course[gl_InvocationID] = course[gl_InvocationID];
    patch_vertex[gl_InvocationID] = vertex[gl_InvocationID];
#endif
    if (gl_InvocationID != 0) return;
    vec3 outer = vec3(divisions(corner[1], corner[2]), divisions(corner[2], corner[0]), divisions(corner[0], corner[1]));
    if (is_out_of_view()) outer = vec3(0.0);
    gl_TessLevelOuter[0] = outer.x;
    gl_TessLevelOuter[1] = outer.y;
    gl_TessLevelOuter[2] = outer.z;
    gl_TessLevelInner[0] = (outer.x + outer.y + outer.z) / 3.0;
}
