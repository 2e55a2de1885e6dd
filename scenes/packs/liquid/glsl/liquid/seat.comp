// Finds the nth vacancy for a step's nth birth, so that every run gives a particle the same place.

#define TEMPO_ACCESS

#include "liquid/particles.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) readonly buffer Vacancies { uint vacancies[]; };
layout(set = 1, binding = 1) uniform Births { uint births; };
// `pool` if there is none.
layout(set = 1, binding = 2) writeonly buffer Seats { uint seats[]; };

void main() {
    uint birth = item_index(64u), runs = (pool + 255u) >> 8u, run = 0u;
    if (birth >= births) return;
    for (uint stride = 1u << uint(findMSB(int(runs))); stride > 0u; stride >>= 1u) {
        if (run + stride < runs && vacancies[run + stride] <= birth) run += stride;
    }
    uint passed = vacancies[run], seat = pool;
    for (uint particle = run << 8u; particle < min((run + 1u) << 8u, pool) && seat == pool; particle++) {
        if (!is_alive(particle) && passed++ == birth) seat = particle;
    }
    seats[birth] = seat;
    if (birth == 0u) tempo.is_full = uint(seat == pool);
}
