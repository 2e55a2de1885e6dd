// A node of a tree of boxes. It has four branches, so a ray waits for memory half as often as in a binary tree.
//
// Boxes are kept as middles and half widths, so that a ray finds their near sides by multiply-adds alone. A GPU does
// those twice as fast as it compares, selects or shifts.

#ifndef RAYS_TREE
#define RAYS_TREE

#include "frame/view.glsl"

// A link is the number of a node, or a leaf: this bit, a count in the next four, and its first item.
const uint LEAF = 1u << 31u, COUNT_SHIFT = 27u, FIRST_ITEM = (1u << COUNT_SHIFT) - 1u;

struct Node {
    vec4 frame;     // a centre, and a unit of length
    uvec4 axes[3];  // half floats in that frame: the middles of the four boxes, then their half widths
    uvec4 links;
};

struct Branches {
    vec4 distances;   // or NOTHING
    uvec4 links;
};

vec3 inverse_of(vec3 direction) { return 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20))); }

vec4 four_halves(uvec2 words) { return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y)); }

// Narrows the distances in and out of four boxes to their sides along one axis.
void clip(uvec4 axis, float to_centre, float per_unit, inout vec4 enter, inout vec4 leave) {
    precise vec4 to_middles = fma(four_halves(axis.xy), vec4(per_unit), vec4(to_centre));
    enter = max(enter, fma(four_halves(axis.zw), vec4(-abs(per_unit)), to_middles));
    leave = min(leave, fma(four_halves(axis.zw), vec4(abs(per_unit)), to_middles));
}

Branches reach_branches(Node node, vec3 origin, vec3 inverse_direction, float farthest) {
    vec3 to_centre = (node.frame.xyz - origin) * inverse_direction, per_unit = node.frame.w * inverse_direction;
    vec4 enter = vec4(0.0), leave = vec4(farthest);
    clip(node.axes[0], to_centre.x, per_unit.x, enter, leave);
    clip(node.axes[1], to_centre.y, per_unit.y, enter, leave);
    clip(node.axes[2], to_centre.z, per_unit.z, enter, leave);
    return Branches(mix(vec4(NOTHING), enter, lessThanEqual(enter, 1.000001 * leave)), node.links);
}

Branches swapped(Branches own, vec4 distances, uvec4 links, bvec4 swaps) {
    return Branches(mix(own.distances, distances, swaps), mix(own.links, links, swaps));
}

// A sorting network.
Branches nearest_first(Branches it) {
    it = swapped(it, it.distances.yxwz, it.links.yxwz, greaterThan(it.distances.xxzz, it.distances.yyww));
    it = swapped(it, it.distances.zwxy, it.links.zwxy, greaterThan(it.distances.xyxy, it.distances.zwzw));
    return swapped(it, it.distances.xzyw, it.links.xzyw, greaterThan(it.distances.xyyx, it.distances.xzzx));
}

#endif
