// What spray hides of each pixel. Sums of whole numbers do not depend on the order of the specks.

#ifndef SPRAY_VEIL
#define SPRAY_VEIL

#include "frame/view.glsl"

const float UNIT_DEPTH = 4096.0;

// A pixel's optical depth is at this index, and the part of it that lies in shadow at the next.
uint veil_index(ivec2 pixel) { return 2u * uint(pixel.x + int(view.size.x) * pixel.y); }

// Mist is summed after that, in cells of this many pixels.
const int MIST_CELL = 4;

ivec2 mist_cells() { return ivec2(view.size) / MIST_CELL + 1; }
ivec2 middle_of(ivec2 cell) { return min(cell * MIST_CELL + MIST_CELL / 2, ivec2(view.size) - 1); }
uint mist_index(ivec2 cell) { return veil_index(ivec2(0, view.size.y)) + 2u * uint(cell.x + mist_cells().x * cell.y); }

#endif
