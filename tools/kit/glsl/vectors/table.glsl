// The frame of a table of test vectors. Include this, declare the inputs at set 3, binding 1, and define `result`.
// Each draw fills one row, with a pixel for each output.

#ifndef VECTORS_TABLE
#define VECTORS_TABLE

float result(int column);

layout(set = 3, binding = 0) uniform Table { int row; };

layout(location = 0) out float out_value;

void main() {
    out_value = result(int(gl_FragCoord.x));
    if (int(gl_FragCoord.y) != row) discard;
}

#endif
