// One step of the whitecaps' memory.

#include "sea/folding.glsl"

layout(binding = 3) buffer Memory { uint memory[]; };

void main() { memory[own_index()] = memorised(strengths_now(memory[own_index()])); }
