// The solid that each pixel of `traced` mostly shows, kept for the light that other solids send to it.
//
// One image has its place and normal. Another has its response: the share of that light which reaches the pixel, and in
// alpha the luminance of the sky in its gloss. A pixel with no such solid has a response of 0.

#ifndef RAYS_RECEIVERS
#define RAYS_RECEIVERS

#include "rays/normals.glsl"

// Any square of this many cells a side has each direction of bounce once. A cell is STRIDE pixels wide, and its first
// pixel sends the ray.
const int WEAVE = 8;

struct Receiver {
    vec3 position;
    vec3 normal;
};

// A float holds 24 bits as a whole number, so each half of the normal loses four.
vec4 stored_receiver(Receiver receiver) {
    uint bits = pack_normal(receiver.normal);
    return vec4(receiver.position, float((bits >> 20u << 12u) | (bits >> 4u & 0xfffu)));
}

Receiver restored_receiver(vec4 texel) {
    uint bits = uint(texel.w);
    return Receiver(texel.xyz, unpack_normal((bits >> 12u << 20u) | (bits & 0xfffu) << 4u));
}

bool responds(vec4 response) { return any(greaterThan(response, vec4(0.0))); }

#endif
