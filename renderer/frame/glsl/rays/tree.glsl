// A node of a tree of boxes. It has four branches, whose boxes are rounded to bytes so that all fit in 64 of them
// (after Ylitie, Karras and Laine 2017). A ray then waits for memory half as often as in a binary tree.

#ifndef RAYS_TREE
#define RAYS_TREE

#include "frame/view.glsl"

// A link is the number of a node, or a leaf: this bit, a count in the next four, and its first item.
const uint LEAF = 1u << 31u, COUNT_SHIFT = 27u, FIRST_ITEM = (1u << COUNT_SHIFT) - 1u;

struct Node {
    // The floats where a grid starts and how long it is. Then a byte for each box, twice: the 256ths of that to its
    // least side, and to its greatest.
    uvec4 axes[3];
    uvec4 links;
};

struct Branches {
    vec4 distances;   // or NOTHING
    uvec4 links;
};

vec3 inverse_of(vec3 direction) { return 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20))); }

// 1 and so many 256ths. Each byte is shifted into a float's fraction, so none needs converting.
vec4 one_and_bytes(uint word) { return uintBitsToFloat(0x3f800000u | (uvec4(word << 15u, word << 7u, word >> 1u, word >> 9u) & 0x007f8000u)); }

// Narrows the distances in and out of four boxes to their sides along one axis.
void clip(uvec4 axis, float origin, float inverse_direction, inout vec4 enter, inout vec4 leave) {
    float across = uintBitsToFloat(axis.y) * inverse_direction, before = (uintBitsToFloat(axis.x) - origin) * inverse_direction - across;
    bool is_rising = inverse_direction > 0.0;
    enter = max(enter, one_and_bytes(is_rising ? axis.z : axis.w) * across + before);
    leave = min(leave, one_and_bytes(is_rising ? axis.w : axis.z) * across + before);
}

Branches reach_branches(Node node, vec3 origin, vec3 inverse_direction, float farthest) {
    vec4 enter = vec4(0.0), leave = vec4(farthest);
    clip(node.axes[0], origin.x, inverse_direction.x, enter, leave);
    clip(node.axes[1], origin.y, inverse_direction.y, enter, leave);
    clip(node.axes[2], origin.z, inverse_direction.z, enter, leave);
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
