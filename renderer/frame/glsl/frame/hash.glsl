// Integer hashing, which gives the same numbers on every device.

#ifndef FRAME_HASH
#define FRAME_HASH

uint hash(uint bits) {
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

uint hash(uvec2 bits) { return hash(bits.x ^ hash(bits.y)); }
uint hash(uvec3 bits) { return hash(bits.x ^ hash(bits.yz)); }

// From 0 up to 1.
float to_unit(uint bits) { return float(bits >> 8u) / 16777216.0; }

#endif
