// The cavity as a lens.

#ifndef BAR_LENS
#define BAR_LENS

// How far towards the middle the backdrop is read, in half widths of the row. `e` runs from -1 to 1 across that row.
float glass_shift(float e, float edge_power, float strength) {
    return sign(e) * pow(max(abs(e), 1e-6), edge_power) * strength;
}

#endif
