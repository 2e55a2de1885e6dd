// What a path carries from leg to leg, and the queue of those that go on.
//
// Each path has a slot for its trunk, and a few more for its branches. So nothing is added in an order
// that could change.

#ifndef RAYS_PATH
#define RAYS_PATH

#include "rays/leg.glsl"

// In a path's flags, over two bits that count its branches.
const uint BRANCH_COUNT = 3u, IS_AUTHORED = 4u, HAS_SCATTERED = 8u, HAS_MET_LENS = 16u, HAS_RECEIVER = 32u, HAS_CLAIM = 64u;
// The brightest glint that a path can be owed, in suns.
const float MOST_GLINT = 8.0;

struct Path {
    vec3 light;      // that it has brought back
    vec3 weight;
    vec3 tint;       // of the lens that it last entered
    float spread;    // the angle that bending has added to its cone
    float level;     // y where it last crossed a sheet
    float glint;     // how much of the sun it may still find
    float sunniness; // of that place on the sheet
    uint flags;
};

struct StoredPath {
    vec4 light_and_level;
    uvec4 rest;   // two words of the weight and the spread, the tint with the sunniness, and the flags with the glint
};

#ifndef PATHS_ACCESS
#define PATHS_ACCESS
#endif

layout(set = 2, binding = 15) PATHS_ACCESS buffer Paths { StoredPath paths[]; };
layout(set = 2, binding = 16) buffer NextHead {
    uint workgroups[3];
    uint count;
} next_head;

StoredPath stored(Path path) {
    uvec2 halves = uvec2(packHalf2x16(path.weight.rg), packHalf2x16(vec2(path.weight.b, path.spread)));
    uint tint = packUnorm4x8(vec4(sqrt(path.tint), path.sunniness));
    uint flags = path.flags | packHalf2x16(vec2(0.0, min(path.glint, MOST_GLINT)));
    return StoredPath(vec4(path.light, path.level), uvec4(halves, tint, flags));
}

Path restored(StoredPath path) {
    vec4 halves = vec4(unpackHalf2x16(path.rest.x), unpackHalf2x16(path.rest.y)), tint = unpackUnorm4x8(path.rest.z);
    float glint = unpackHalf2x16(path.rest.w & 0xffff0000u).y;
    return Path(path.light_and_level.rgb, halves.rgb, tint.rgb * tint.rgb, halves.a, path.light_and_level.w, glint, tint.a, path.rest.w & 0xffffu);
}

#ifdef LAUNCHING
void start_path(uint slot, Flight flight) {
    flights[slot] = stored(flight);
    hits[slot] = stored(NO_HIT);
    paths[slot] = stored(Path(vec3(0.0), vec3(1.0), vec3(1.0), 0.0, flight.origin.y, 1.0, 1.0, 0u));
}
#endif

#ifndef FUSED
layout(set = 2, binding = 17) writeonly buffer NextQueue { uint next_queue[]; };

shared uint joining;
shared uint first_place;

// Queues a path and a branch, either of which may be NO_SLOT. All of a workgroup call it together, and stay together.
void enqueue(uvec2 slots) {
    if (gl_LocalInvocationIndex == 0u) joining = 0u;
    barrier();
    // Branches come after paths, which are more alike among themselves.
    uvec2 places = uvec2(0u);
    if (slots.x != NO_SLOT) places.x = atomicAdd(joining, 1u);
    barrier();
    if (slots.y != NO_SLOT) places.y = atomicAdd(joining, 1u);
    barrier();
    if (gl_LocalInvocationIndex == 0u && joining > 0u) {
        first_place = atomicAdd(next_head.count, joining);
        atomicMax(next_head.workgroups[0], (first_place + joining + WORKGROUP - 1u) / WORKGROUP);
        if (first_place == 0u) {
            atomicMax(next_head.workgroups[1], 1u);
            atomicMax(next_head.workgroups[2], 1u);
        }
    }
    barrier();
    if (slots.x != NO_SLOT) next_queue[first_place + places.x] = slots.x;
    if (slots.y != NO_SLOT) next_queue[first_place + places.y] = slots.y;
}
#endif

#endif
