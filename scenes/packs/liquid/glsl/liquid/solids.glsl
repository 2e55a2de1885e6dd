// Meets segments with the solids' triangles. Each has two sides and no thickness, so a mesh need not be closed.

#ifndef LIQUID_SOLIDS
#define LIQUID_SOLIDS

#include "liquid/poses.glsl"

const uint TANK = 254u;
const float NEVER = 4.0;
// In cells. Triangles overlap by this much, which is more than rounding can open between them.
const float OVERLAP = 0.002;
// Walls at round numbers would pass through the cells' centres, which then lay on both sides.
const vec3 OFF_CENTRE = vec3(0.00713, 0.00571, 0.00637);

// `Node` in `solids/tree.rs`. A node's first child comes next.
struct Node {
    vec3 least;
    uint after;       // the first node that is not under it
    vec3 most;
    uint triangles;   // 8 times the first, and their count
};
layout(binding = 12) readonly buffer Nodes { Node nodes[]; };
// Three corners each, whose last parts are the unit normal.
layout(binding = 13) readonly buffer Corners { vec4 corners[]; };

struct Contact {
    float when;     // up to 1, the share of the segment before it crosses. Up to 2, it only ends too near
    float height;   // of the segment's end over the wall
    vec3 normal;    // towards the segment's start
    uint solid;
};

const Contact NO_CONTACT = Contact(NEVER, 0.0, vec3(0.0), 0u);

// How far a point of a solid goes in this substep.
vec3 solid_motion(uint solid, vec3 point) {
    if (solid == 0u || solid == TANK) return vec3(0.0);
    Course course = courses[solid];
    return course.places[1].xyz + turned(course.turns[1], unturned(course.turns[0], point - course.places[0].xyz)) - point;
}

struct Triangle {
    vec3 a, b, c;
    vec3 normal;
};

Triangle triangle_at(uint number) {
    vec4 a = corners[3u * number], b = corners[3u * number + 1u], c = corners[3u * number + 2u];
    return Triangle(a.xyz, b.xyz, c.xyz, vec3(a.w, b.w, c.w));
}

// Walks on to the next leaf that overlaps a box, and returns its first triangle and the one after its last.
uvec2 next_leaf(inout uvec2 range, vec3 least, vec3 most) {
    while (range.x < range.y) {
        Node node = nodes[range.x];
        bool overlaps = all(lessThanEqual(node.least, most)) && all(greaterThanEqual(node.most, least));
        range.x = overlaps ? range.x + 1u : max(node.after, range.x + 1u);
        if (overlaps && (node.triangles & 7u) != 0u) return (node.triangles >> 3u) + uvec2(0u, node.triangles & 7u);
    }
    return uvec2(0u);
}

bool is_within_edge(vec3 from, vec3 to, vec3 normal, vec3 point) {
    return dot(cross(to - from, point - from), normal) >= -OVERLAP * distance(from, to);
}

// Whether a point lies on a triangle, or straight over it.
bool covers(Triangle it, vec3 point) {
    return is_within_edge(it.a, it.b, it.normal, point) && is_within_edge(it.b, it.c, it.normal, point) && is_within_edge(it.c, it.a, it.normal, point);
}

// In the solid's own space.
Contact meet_tree(uvec2 range, vec3 from, vec3 to, float margin) {
    Contact first = NO_CONTACT;
    vec3 least = min(from, to) - margin - OVERLAP, most = max(from, to) + margin + OVERLAP;
    while (range.x < range.y) {
        for (uvec2 run = next_leaf(range, least, most); run.x < run.y; run.x++) {
            Triangle triangle = triangle_at(run.x);
            vec3 normal = dot(triangle.normal, from - triangle.a) < 0.0 ? -triangle.normal : triangle.normal;
            float before = dot(normal, from - triangle.a), after = dot(normal, to - triangle.a);
            if (after >= margin) continue;
            float when = after < 0.0 ? before / (before - after) : 1.0 + after / margin;
            if (when < first.when && covers(triangle, mix(from, to, min(when, 1.0)))) first = Contact(when, after, normal, 0u);
        }
    }
    return first;
}

// The segment starts as the substep does. It ends then too if `end` is 0, and with the substep if it is 1. It is straight
// as each solid sees it, so no solid can pass over a particle unnoticed.
Contact meet_meshes(vec3 from, vec3 to, int end, float margin) {
    Contact first = NO_CONTACT;
    for (uint solid = 0u; solid < solid_count; solid++) {
        vec4 pivot = courses[solid].places[0];
        vec3 start = from - pivot.xyz, finish = to - courses[solid].places[end].xyz;
        if (length(start) > pivot.w + distance(start, finish) + margin) continue;
        vec4 turn = courses[solid].turns[end];
        Contact contact = meet_tree(courses[solid].nodes.xy, unturned(courses[solid].turns[0], start), unturned(turn, finish), margin);
        if (contact.when < first.when) first = Contact(contact.when, contact.height, turned(turn, contact.normal), solid);
    }
    return first;
}

bool is_in_tank(vec3 point) { return all(greaterThan(point, tank_least)) && all(lessThan(point, tank_most)); }

// A shut face keeps its wall's normal and solid in a word, which is never 0.
uint packed_wall(vec3 normal, uint solid) { return packSnorm4x8(vec4(normal, 0.0)) | (solid + 1u) << 24u; }
vec3 normal_of_wall(uint wall) { return normalize(unpackSnorm4x8(wall).xyz); }
uint solid_of_wall(uint wall) { return (wall >> 24u) - 1u; }

#endif
