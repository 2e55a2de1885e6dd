// Descriptor set 2: the rays of one leg. A path is a row of straight legs, and all paths take each leg together.
//
// Every surface in turn may shorten a ray's hit. Then one pass shades the hits, and queues the rays of the next leg.

#ifndef RAYS_LEG
#define RAYS_LEG

#include "frame/view.glsl"
#include "rays/nesting.glsl"
#include "rays/normals.glsl"

// Long shaders run faster in wide workgroups. One that only searches is held up by its slowest ray.
const uint WORKGROUP = 256u, SETTLING_WORKGROUP = 128u;
#ifdef SETTLING
layout(local_size_x = SETTLING_WORKGROUP) in;
#else
layout(local_size_x = WORKGROUP) in;
#endif

const uint NO_SLOT = 0xffffffffu;

layout(set = 2, binding = 10) uniform Leg {
    vec3 sun;             // towards the point of its disc that this sample takes
    uint number;          // from 0
    uvec2 grid_size;      // of the pixels or photons that paths start from
    uint first_row;       // of this band
    uint path_count;      // in this band
    uint trunk_count;     // those, and the spare ones of `rays/edges.glsl`. Branches come after
    vec2 jitter;          // where in its pixel or cell each path starts
    uint sample_number;
    uint last_number;
    float pixel_angle;    // that a ray's cone widens by
    uint own_medium;      // of the surface that is answering
    vec2 sea;             // a ray that comes down from over the first y has met open water before the second
    bool hides_sky;       // from the camera itself
    uint wanted;          // the roles of the meshes that are met
} leg;

#ifdef FUSED
// Each invocation's path has come its own way.
uint leg_number;
bool is_first_leg() { return false; }
#else
#define leg_number leg.number
bool is_first_leg() { return leg_number == 0u; }
#endif
bool is_last_leg() { return leg_number == leg.last_number; }

struct Flight {
    vec3 origin;
    float width;          // of its cone
    vec3 direction;
    uint media;           // that it is in, as `rays/nesting.glsl` has them
};

// On a mesh: the triangle and the instance. On a liquid: the normal, and the tint with a sheet's glow or a lens's foam.
struct Hit {
    float distance;
    uint kind;            // the liquid's medium in the low byte, then these flags, then two bytes of the liquid's own
    uvec2 detail;
};
const uint IS_LEAVING = 1u << 8u, IS_MESH = 1u << 9u, GLITTERS = 1u << 10u;
const Hit NO_HIT = Hit(NOTHING, 0u, uvec2(0u));

// How far off a lens the next ray starts.
float clearance_of(Hit lens) { return uintBitsToFloat(lens.kind & 0xffff0000u); }

// Drivers read and write a struct member by member, so what is stored is in the widest words that there are.
struct StoredFlight { uvec4 start, heading; };

// A pass that only reads says so in these. One that starts paths only writes.
#ifdef LAUNCHING
#define FLIGHTS_ACCESS writeonly
#define HITS_ACCESS writeonly
#define PATHS_ACCESS writeonly
#endif
#ifndef FLIGHTS_ACCESS
#define FLIGHTS_ACCESS
#endif
#ifndef HITS_ACCESS
#define HITS_ACCESS
#endif

layout(set = 2, binding = 11) readonly buffer Head {
    uint workgroups[3];
    uint count;
} queue_head;
layout(set = 2, binding = 12) readonly buffer Queue { uint queue[]; };
layout(set = 2, binding = 13) FLIGHTS_ACCESS buffer Flights { StoredFlight flights[]; };
layout(set = 2, binding = 14) HITS_ACCESS buffer Hits { uvec4 hits[]; };

#ifndef LAUNCHING
Flight flight_in(uint slot) {
    uvec4 start = flights[slot].start, heading = flights[slot].heading;
    return Flight(uintBitsToFloat(start.xyz), uintBitsToFloat(start.w), uintBitsToFloat(heading.xyz), heading.w);
}

Hit hit_in(uint slot) {
    uvec4 words = hits[slot];
    return Hit(uintBitsToFloat(words.x), words.y, words.zw);
}
#endif

uvec4 stored(Hit hit) { return uvec4(floatBitsToUint(hit.distance), hit.kind, hit.detail); }
StoredFlight stored(Flight it) { return StoredFlight(floatBitsToUint(vec4(it.origin, it.width)), uvec4(floatBitsToUint(it.direction), it.media)); }

// Where this invocation's ray is kept, or NO_SLOT.
uint own_slot() { return gl_GlobalInvocationID.x < queue_head.count ? queue[gl_GlobalInvocationID.x] : NO_SLOT; }

// Slots run through tiles of 8x8, so that neighbours in a workgroup are neighbours in the picture.
ivec2 place_of(uint slot) {
    uint tile = slot % leg.trunk_count / 64u, across = (leg.grid_size.x + 7u) / 8u;
    return ivec2(8u * uvec2(tile % across, tile / across) + uvec2(slot & 7u, leg.first_row + (slot >> 3u & 7u)));
}

bool is_in_grid(ivec2 place) { return all(lessThan(uvec2(place), leg.grid_size)); }

// NO_SLOT for a place outside this band.
uint slot_of(ivec2 place) {
    uvec2 within = uvec2(place) - uvec2(0u, leg.first_row);
    uint slot = 64u * (within.x / 8u + within.y / 8u * ((leg.grid_size.x + 7u) / 8u)) + (within.x & 7u) + 8u * (within.y & 7u);
    return is_in_grid(place) && uint(place.y) >= leg.first_row && slot < leg.path_count ? slot : NO_SLOT;
}

#endif
