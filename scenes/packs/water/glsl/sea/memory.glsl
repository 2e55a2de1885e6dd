// What a point of the sea remembers of its whitecaps. The pack's `sea/whitecaps.rs` is its twin.
//
// A strength is 0 where a crest just breaks and at most 1. Two are kept, of which one fades fast and one slowly.
// Both go on under 0, so that an edge can be found between two texels.

#ifndef SEA_MEMORY
#define SEA_MEMORY

#include "sea/cascades.glsl"

// How much each of the first cascades counts in a fold.
const vec2 FOLDING = vec2(1.0, 0.5);
// How long the strongest whitecap stays dense, and leaves lace, in seconds.
const vec2 LIVES = vec2(2.5, 13.0);
// The cover that each gives at a strength of 1.
const vec2 COVERS = vec2(3.0, 0.5);
// The memory holds strengths over these, so that it starts as zeros.
const vec2 FORGOTTEN = vec2(-1.0, -0.15);

uint memorised(vec2 strengths) { return packUnorm2x16(0.5 * (strengths - FORGOTTEN)); }
vec2 recalled(uint stored, float since) { return max(2.0 * unpackUnorm2x16(stored) - since / LIVES, 0.0) + FORGOTTEN; }

#endif
