// What lets a ray cross empty space: two boxes that hold the surface, and a bit for each block of 4, 16, 64... pages a
// side that has any. Blocks may share a bit, which costs only time.

#ifndef SKIN_SUMMARY
#define SKIN_SUMMARY

#include "skin/pages.glsl"

#ifndef SUMMARY_ACCESS
#define SUMMARY_ACCESS readonly
#endif

const int TIERS = 8;
// The strays have a box of their own, so that one far away does not stretch the bulk's.
const int BULK = 0, STRAYS = 6;
// Added to a box's numbers, so that zeroed memory is an empty box.
const int BOX_BIAS = 1 << 30;

layout(set = 1, binding = 6) SUMMARY_ACCESS buffer Summary {
    uint boxes[12];   // for each, the greatest corner and the negated least
    uint blocks[];    // eight words for each slot
} summary;

uint block_bit(int tier, ivec3 page) { return (0x9e3779b1u * (key_of(page >> (2 * tier)) + 0x01234567u * uint(tier))) >> (page_shift - 8u); }

#endif
