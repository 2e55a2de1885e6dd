// An inverse Fourier transform of SIDE pairs of complex numbers by one workgroup, in Stockham's order and radix 4.
// Each invocation holds the four items that lie a quarter apart, before it and after.

#ifndef SEA_FFT
#define SEA_FFT

#include "sea/cascades.glsl"

const int QUARTER = SIDE / 4;
layout(local_size_x = QUARTER) in;

#ifdef FOLDS
const int MOST_REACH = REACH;
#else
const int MOST_REACH = QUARTER;
#endif

shared vec4 exchange[SIDE];

int cascade_of(int layer) { return layer % CASCADES; }
int reach_of(int layer) { return cascade_of(layer) < MOVING ? REACH : QUARTER; }
// The cycles across the tile that an item of the input stands for.
int cycles_of(int item) { return item < SIDE / 2 ? item : item - SIDE; }
// Where a column's item lies between the two passes.
int halfway_index(int layer, int row, int cycles) { return (layer * SIDE + row) * (2 * MOST_REACH + 1) + cycles + MOST_REACH; }

vec4 times(vec4 pair, vec2 by) { return vec4(times(pair.xy, by), times(pair.zw, by)); }
vec4 times_i(vec4 pair) { return vec4(-pair.y, pair.x, -pair.w, pair.z); }

mat4 transformed(mat4 items) {
    int own = int(gl_LocalInvocationID.x), done = 1;
    for (; done <= QUARTER; done *= 4) {
        int within = own & (done - 1);
        vec2 once = turned_by(0.25 * TAU * float(within) / float(done)), twice = times(once, once);
        vec4 b = times(items[1], once), c = times(items[2], twice), d = times(items[3], times(once, twice));
        vec4 even = items[0] + c, odd = items[0] - c, across = times_i(b - d);
        items = mat4(even + b + d, odd + across, even - b - d, odd - across);
        if (done == QUARTER) return items;

        if (done > 1) barrier();
        for (int item = 0; item < 4; item++) exchange[4 * (own - within) + within + item * done] = items[item];
        barrier();
        items = mat4(exchange[own], exchange[own + QUARTER], exchange[own + 2 * QUARTER], exchange[own + 3 * QUARTER]);
    }
    // An odd power of two ends in radix 2.
    vec2 turn = turned_by(TAU * float(own) / float(SIDE));
    vec4 first = times(items[2], turn), second = times_i(times(items[3], turn));
    return mat4(items[0] + first, items[1] + second, items[0] - first, items[1] - second);
}

#endif
