// The entries whose balls of influence touch a ray's latest span, as bits over up to four rows of 32 entries.
//
// They stay in registers. A list in shared memory would halve the number of rays that a GPU has in flight.

#ifndef ORBS_NEAR
#define ORBS_NEAR

const uint ROW_LENGTH = 32u;

// Rows in use come first, and each has a bit set.
struct Near {
    uvec4 starts;
    uvec4 bits;
};

Near near = Near(uvec4(0u), uvec4(0u));
// If there were too many to remember, each step reads the cells' runs again.
bool is_near_whole = true;

#ifdef TILED
// The orbs of the workgroup's tile, nearest first. `near` refers to these while a ray searches them.
const uint TILE_ROOM = 64u;
shared vec4 tile_spheres[TILE_ROOM];
bool is_near_in_tile = false;
vec4 near_sphere(uint entry) { return is_near_in_tile ? tile_spheres[entry] : entries[entry]; }
#else
vec4 near_sphere(uint entry) { return entries[entry]; }
#endif

void forget_near() {
    near.bits = uvec4(0u);
    is_near_whole = true;
}

void remember(uint start, uint bits) {
    if (bits == 0u) return;
    is_near_whole = is_near_whole && near.bits.w == 0u;
    near = Near(uvec4(start, near.starts.xyz), uvec4(bits, near.bits.xyz));
}

bool has_any(Near rest) { return rest.bits.x != 0u; }

void drop_row(inout Near rest) { rest = Near(rest.starts.yzww, uvec4(rest.bits.yzw, 0u)); }

uint take_entry(inout Near rest) {
    uint bit = uint(findMSB(rest.bits.x)), entry = rest.starts.x + bit;
    rest.bits.x ^= 1u << bit;
    if (rest.bits.x == 0u) drop_row(rest);
    return entry;
}

#endif
