// Which faces a solid has shut. A face is shut if a wall parts the centres of its two cells, however thin that wall is.

#ifndef LIQUID_GATES
#define LIQUID_GATES

#include "liquid/cells.glsl"

// A bit for each of a cell's own faces.
layout(binding = 7) readonly buffer Gates { uint gates[]; };

bool is_shut(uint index, int axis) { return (gates[index] >> uint(axis) & 1u) != 0u; }

// `way` is -1 or 1.
bool is_shut_towards(Cell cell, int axis, int way) { return is_shut(way < 0 ? cell.index : beside(cell, unit(axis)), axis); }

#endif
