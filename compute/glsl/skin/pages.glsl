// The skin's sparse grid, which the passes that build it share with those that walk it. Lengths are in voxels.
//
// A brick is 8 voxels a side, and exists only near a particle. A page is 8 bricks a side, and has an entry for each.
// Pages are found by hashing, so the grid has no bounds.

#ifndef SKIN_PAGES
#define SKIN_PAGES

#include "orbs/group.glsl"

// Builders define these as nothing.
#ifndef KEY_ACCESS
#define KEY_ACCESS readonly
#endif
#ifndef ENTRY_ACCESS
#define ENTRY_ACCESS readonly
#endif

const uint NONE = 0xffffffffu;
// Of nodes in a brick, and of bricks in a page.
const uint CUBE = 512u;
const uint MAX_PROBES = 64u;

layout(set = 1, binding = 3) uniform Skin {
    uvec3 atlas_bricks;    // how many the atlas holds along each axis
    uint brick_room;
    vec3 atlas_texel;      // one over its size
    float voxel;           // metres
    float inverse_voxel;
    float typical_mass;    // the voxels that a particle of the typical radius fills
    uint page_shift;       // 32 minus the width of a slot's number
};

// In `Entry.brick`, over eight bits for each axis of the brick's shelf: its place in the atlas.
const uint IS_HOME = 1u << 24u, IS_CLAIMED = 1u << 25u, HAS_SHELF = 1u << 26u;
// In `Entry.shape`, over a byte for each axis: the first node of the box that holds the surface, and 16 times its last.
const uint BOX = 0xffffffu, IS_LIQUID = 1u << 24u, LEAP_SHIFT = 25u;

struct Entry {
    uint brick;
    uint shape;   // its leap is n if the 2^n bricks a side round it have no surface
};

// The key of the page in each slot, or 0.
layout(set = 1, binding = 4) KEY_ACCESS buffer Keys { uint keys[]; };
layout(set = 1, binding = 5) ENTRY_ACCESS buffer Entries { Entry entries[]; };

uvec3 three_bytes(uint word) { return uvec3(word, word >> 8u, word >> 16u) & 0xffu; }
uint word_of(uvec3 bytes) { return bytes.x | bytes.y << 8u | bytes.z << 16u; }

uint index_in_cube(ivec3 place) { return uint((place.x & 7) | (place.y & 7) << 3 | (place.z & 7) << 6); }
ivec3 place_in_cube(uint index) { return ivec3(uvec3(index, index >> 3u, index >> 6u) & 7u); }

// No two pages within 1,000 of each other along every axis share a key, and farther ones hardly ever do.
uint key_of(ivec3 page) { return max(uint(page.x) + 1621u * uint(page.y) + 2627669u * uint(page.z) + 0x80000000u, 1u); }
uint first_slot(uint key) { return (0x9e3779b1u * key) >> page_shift; }
uint next_slot(uint slot) { return (slot + 1u) & (NONE >> page_shift); }

uint find_page(ivec3 page) {
    uint key = key_of(page), slot = first_slot(key), found = keys[slot];
    for (uint probe = 1u; probe < MAX_PROBES && found != key && found != 0u; probe++) {
        slot = next_slot(slot);
        found = keys[slot];
    }
    return found == key ? slot : NONE;
}

Entry find_entry(ivec3 brick) {
    uint slot = find_page(brick >> 3);
    if (slot == NONE) return Entry(0u, 0u);
    return entries[CUBE * slot + index_in_cube(brick)];
}

// NONE if there is no brick.
uint number_of(Entry entry) {
    uvec3 shelf = three_bytes(entry.brick);
    return (entry.brick & HAS_SHELF) != 0u ? shelf.x + atlas_bricks.x * (shelf.y + atlas_bricks.y * shelf.z) : NONE;
}

ivec3 shelf_of(uint number) {
    uint row = number / atlas_bricks.x, layer = row / atlas_bricks.y;
    return ivec3(number - row * atlas_bricks.x, row - layer * atlas_bricks.y, layer);
}

// The corners of the box that holds a brick's surface, about the brick's first node.
ivec3 least_of(uint shape) { return ivec3(three_bytes(shape) & 15u); }
ivec3 most_of(uint shape) { return ivec3(three_bytes(shape) >> 4u); }

#endif
