// A pixel's search of its tile's list. A workgroup is one tile, with a thread for each place in the list.

#ifndef ORBS_TILE_SEARCH
#define ORBS_TILE_SEARCH

#include "orbs/tiles.glsl"

layout(set = 2, binding = 13) readonly buffer Lists { uint lists[]; };

shared float unsorted_fronts[TILE_ROOM];
shared float tile_fronts[TILE_ROOM];

// A tile's sorted list holds all that lies between two depths. Nothing lies before them.
struct Listing {
    uint count;
    float front;
    float end;
};

// Every thread of the workgroup must call this.
Listing sort_list(ivec2 place) {
    uint index = index_of(place), thread = gl_LocalInvocationIndex;
    Tile tile = tiling.tiles[index];
    float front = min(depth_for(tile.front), depth_for(tiling.unlisted_from));
    Listing list = Listing(tile.count & ~HAS_MORE, front, depth_for(tiling.unlisted_from));
    if ((tile.count & HAS_MORE) != 0u) list.end = min(list.end, window_end(depth_for(tile.front)));
    // A ray that starts within an orb's reach may be in the liquid.
    if (list.count > TILE_ROOM || front <= view.near) list = Listing(0u, front, front);

    vec4 sphere = vec4(0.0);
    if (thread < list.count) {
        sphere = splatted(lists[TILE_ROOM * index + thread]);
        unsorted_fronts[thread] = front_in(place, sphere);
    }
    barrier();
    if (thread < list.count) {
        float own = unsorted_fronts[thread];
        uint rank = 0u;
        for (uint other = 0u; other < list.count; other++) {
            rank += uint(unsorted_fronts[other] < own || (unsorted_fronts[other] == own && other < thread));
        }
        tile_spheres[rank] = sphere;
        tile_fronts[rank] = own;
    }
    barrier();
    return list;
}

// A bit for each of a row's orbs that reach a ray.
uint reaching(Ray ray, uint start, uint count) {
    uint bits = 0u;
    for (uint place = min(start + ROW_LENGTH, count); place > start; place--) {
        Approach orb = approach(ray, tile_spheres[place - 1u]);
        bits += bits + uint(meets(orb, orb.radius + blend));
    }
    return bits;
}

bool may_be_entered(Outlook outlook) { return outlook.solid < MISS || (outlook.entries.y < outlook.exits.y && outlook.peak >= ONE); }

// Takes from `rest` the next orbs whose reaches overlap along the ray and may hold the surface, and remembers them.
Outlook next_cluster(Sight sight, Ray ray, Span span, float start, inout uvec2 rest) {
    Outlook outlook = NO_OUTLOOK;
    uvec2 cluster = uvec2(0u);
    while (rest != uvec2(0u)) {
        uvec2 bit = rest.x != 0u ? uvec2(rest.x & ~(rest.x - 1u), 0u) : uvec2(0u, rest.y & ~(rest.y - 1u));
        uint place = uint(findMSB(bit.x | bit.y)) + (rest.x != 0u ? 0u : ROW_LENGTH);
        if (tile_fronts[place] > depth_along(sight, start + min(outlook.solid, outlook.exits.x))) {
            if (may_be_entered(outlook)) break;
            outlook = NO_OUTLOOK;
            cluster = uvec2(0u);
        }
        foresee(outlook, approach(ray, tile_spheres[place]), span);
        cluster |= bit;
        rest ^= bit;
    }
    forget_near();
    remember(0u, cluster.x);
    remember(ROW_LENGTH, cluster.y);
    return outlook;
}

// The distance to the first surface, if the list holds it, or MISS.
float search_list(Listing list, Sight sight) {
    // Small distances keep their precision.
    float start = distance_to_depth(sight, list.front), t = 0.0;
    Ray ray = Ray(point_on(sight.ray, start), sight.ray.direction);
    Span span = Span(ivec3(0), 0.0, min(distance_to_depth(sight, list.end) - start, 0.5 * MISS));
    uvec2 rest = uvec2(reaching(ray, 0u, list.count), reaching(ray, ROW_LENGTH, list.count));
    Effort effort = NO_EFFORT;
    is_near_in_tile = true;
    while (rest != uvec2(0u)) {
        if (find_entry(span, ray, next_cluster(sight, ray, span, start, rest), t, effort)) return start + t;
    }
    is_near_in_tile = false;
    return MISS;
}

#endif
