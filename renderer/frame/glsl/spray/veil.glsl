// What spray hides of each pixel. Sums of whole numbers do not depend on the order of the specks.

#ifndef SPRAY_VEIL
#define SPRAY_VEIL

#include "frame/view.glsl"

const float UNIT_DEPTH = 4096.0;

// A pixel's optical depth is at this index, and the part of it that lies in shadow at the next.
uint veil_index(ivec2 pixel) { return 2u * uint(pixel.x + int(view.size.x) * pixel.y); }

#endif
