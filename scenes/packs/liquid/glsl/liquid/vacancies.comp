// Counts the vacancies in each run of 256 places of the pool.

#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) buffer Vacancies { uint vacancies[]; };

void main() {
    uint first = 16u * item_index(64u), count = 0u;
    for (uint particle = first; particle < min(first + 16u, pool); particle++) count += uint(!is_alive(particle));
    if (count > 0u) atomicAdd(vacancies[first >> 8u], count);
}
