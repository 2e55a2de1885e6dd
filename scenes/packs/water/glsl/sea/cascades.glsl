// The layout of a sea's maps. The pack's `sea/cascades.rs` is its twin.
//
// Layer c holds cascade c's slope along x and z, how its z offset changes along z, and the square of that slope.
// Layer CASCADES + c holds its offset, and how its x offset changes along x. The last cascade has no offset.

#ifndef SEA_CASCADES
#define SEA_CASCADES

#include "frame/math.glsl"

const int CASCADES = 4, MOVING = 3;
// Multiplies a cascade's coordinates, as a complex number, to give the next one's.
const vec2 TWIST = vec2(5.0, 4.0);
const float SHRINKING = 6.40312424;
// The most waves across a tile that moves the surface.
const int REACH = 64;

vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
vec2 turned_by(float angle) { return vec2(cos(angle), sin(angle)); }

#endif
