// Descriptor set 3: the scene's meshes. One tree of boxes holds the instances, and each of those leads to the tree of
// its mesh.

#ifndef RAYS_SOLIDS
#define RAYS_SOLIDS

#include "rays/tree.glsl"

// The roles of an instance, as `rays/stock.rs` gives them.
const uint SEEN = 1u, SEEN_FIRST = 2u, SHADES = 4u, BENDS_SUNLIGHT = 8u, HULL = 16u;
const uint GROUND = 32u, SHEER = 64u, ONE_SIDED = 128u, GLASS = 256u;

// Two leaves of nothing, which mark the ends of the two kinds of tree.
const uint END_OF_SCENE = LEAF, END_OF_MESH = LEAF | 1u;
const int STACK_SIZE = 48;
const int MAX_VISITS = 32768;
// So that no ray slips between two triangles, they overlap by the rounding error of a float as long as the ray, but by
// no more than a share of their sides.
const float SEAM = 4e-7;
const float WIDEST_SEAM = 0.01;

struct Corner {
    vec3 position;
    uint vertex;
};

struct Triangle { Corner corners[3]; };

struct Instance {
    vec4 to_local[3];   // rows; in w, its place about the anchor
    uint root;
    uint roles;
    uint coat;          // or for a hull, its medium
    uint first_vertex;
    vec4 axes[3];       // columns; in the first w, its `damp_shift`
};

layout(set = 3, binding = 0) uniform Solids {
    vec3 about_anchor;   // add this to a position
    uint scene_root;
};
layout(set = 3, binding = 1) readonly buffer SceneBoxes { Node scene_boxes[]; };
layout(set = 3, binding = 2) readonly buffer Instances { Instance instances[]; };
layout(set = 3, binding = 3) readonly buffer MeshBoxes { Node mesh_boxes[]; };
layout(set = 3, binding = 4) readonly buffer Triangles { Triangle triangles[]; };

struct Contact {
    float distance;
    uint triangle;
    uint instance;
    float passed;   // the share of light that gets by all that was met
};

vec3 place_of_instance(uint number) {
    return vec3(instances[number].to_local[0].w, instances[number].to_local[1].w, instances[number].to_local[2].w) - about_anchor;
}

// `vector * to_local_of(number)` is in the mesh's own space, and the other product takes a normal out of it.
mat3 to_local_of(uint number) {
    return mat3(instances[number].to_local[0].xyz, instances[number].to_local[1].xyz, instances[number].to_local[2].xyz);
}

// The distance, the weights of the second and third corners, and a number that is positive at a front face
// (Möller and Trumbore 1997).
vec4 meet_plane(Triangle triangle, vec3 origin, vec3 direction) {
    vec3 first = triangle.corners[0].position, from = origin - first;
    vec3 side = triangle.corners[1].position - first, other = triangle.corners[2].position - first;
    vec3 across = cross(direction, other), turned = cross(from, side);
    float facing = dot(side, across);
    return vec4(vec3(dot(other, turned), dot(from, across), dot(direction, turned)) / (facing == 0.0 ? 1e-30 : facing), facing);
}

// The doubt in `meet_plane`'s weights, times its last number: its triple products, with no term allowed to cancel.
float seam_of(Triangle triangle, vec3 origin, vec3 direction) {
    vec3 first = triangle.corners[0].position, heading = abs(direction);
    vec3 size = abs(triangle.corners[1].position - first) + abs(triangle.corners[2].position - first);
    return SEAM * dot(abs(origin - first) + size, heading.yzx * size.zxy + heading.zxy * size.yzx);
}

#ifdef SHEER_MESHES
// From 0 in a hole to 1.
float opacity_at(uint instance, uint triangle, vec2 weights);
#endif

// The nearest triangle of the instances with a `wanted` role. With `is_shadow`, any opaque one ends the search.
Contact find_contact(vec3 from, vec3 heading, float farthest, uint wanted, bool is_shadow) {
    Contact nearest = Contact(farthest, 0u, 0u, 1.0);
    uint stack[STACK_SIZE];
    stack[0] = END_OF_SCENE;
    int height = 1;
    uint link = scene_root, instance = 0u, roles = 0u;
    vec3 origin = from + about_anchor, direction = heading, inverse_direction = inverse_of(heading);

    for (int visit = 0; visit < MAX_VISITS && link != END_OF_SCENE; visit++) {
        // A ray takes one step down at a time. If it went on to a leaf, its neighbours would wait for the longest way.
        if (link < LEAF) {
            Node node;
            if (roles == 0u) node = scene_boxes[link];
            else node = mesh_boxes[link];
            Branches met = nearest_first(reach_branches(node, origin, inverse_direction, nearest.distance));
            if (met.distances.y < NOTHING && height < STACK_SIZE - 3) {
                if (met.distances.w < NOTHING) stack[height++] = met.links.w;
                if (met.distances.z < NOTHING) stack[height++] = met.links.z;
                stack[height++] = met.links.y;
            }
            link = met.links.x;
            if (met.distances.x == NOTHING) link = stack[--height];
        }
        if (link <= END_OF_SCENE) continue;

        uint first = link & FIRST_ITEM, count = link >> COUNT_SHIFT & 15u;
        if (link == END_OF_MESH) {
            origin = from + about_anchor;
            inverse_direction = inverse_of(heading);
            roles = 0u;
        } else if (roles == 0u) {
            if ((instances[first].roles & wanted) != 0u) {
                instance = first;
                roles = instances[first].roles;
                origin = (from - place_of_instance(first)) * to_local_of(first);
                direction = heading * to_local_of(first);
                inverse_direction = inverse_of(direction);
                stack[height++] = END_OF_MESH;
                link = instances[first].root;
                continue;
            }
        } else {
            bool is_front_only = (wanted & SEEN_FIRST) != 0u && (roles & ONE_SIDED) != 0u;
            for (uint number = first; number < first + count; number++) {
                Triangle triangle = triangles[number];
                vec4 met = meet_plane(triangle, origin, direction);
                float beyond_edge = max(-min(met.y, met.z), met.y + met.z - 1.0);
                if (!(beyond_edge <= WIDEST_SEAM && met.x > 0.0 && met.x <= nearest.distance)) continue;
                if (beyond_edge > 0.0 && beyond_edge * abs(met.w) > seam_of(triangle, origin, direction)) continue;
                // A tie must not be settled by the shape of the tree, which depends on where things once were.
                if (met.w == 0.0 || (is_front_only && met.w < 0.0) || (met.x == nearest.distance && instance < nearest.instance)) continue;
#ifdef SHEER_MESHES
                float opacity = (roles & SHEER) != 0u ? opacity_at(instance, number, met.yz) : 1.0;
                if (is_shadow || opacity == 0.0) nearest.passed *= 1.0 - opacity;
                if (is_shadow ? opacity < 1.0 : opacity == 0.0) continue;
#endif
                nearest = Contact(met.x, number, instance, 0.0);
            }
            if (is_shadow && nearest.passed == 0.0) break;
        }
        link = stack[--height];
    }
    return nearest;
}

#endif
