// Turns each run's count of vacancies into the count of all before it.

#include "liquid/step.glsl"

layout(local_size_x = 128) in;

layout(set = 1, binding = 0) buffer Vacancies { uint vacancies[]; };

shared uint totals[128];

void main() {
    uint runs = (pool + 255u) >> 8u, each = (runs + 127u) >> 7u, own = gl_LocalInvocationIndex;
    uint first = own * each, end = min(first + each, runs), total = 0u, before = 0u;
    for (uint run = first; run < end; run++) total += vacancies[run];
    totals[own] = total;
    barrier();
    for (uint other = 0u; other < own; other++) before += totals[other];
    for (uint run = first; run < end; run++) {
        uint count = vacancies[run];
        vacancies[run] = before;
        before += count;
    }
}
