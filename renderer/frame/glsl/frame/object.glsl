// Descriptor set 2: what belongs to one draw.

#ifndef FRAME_OBJECT
#define FRAME_OBJECT

#ifdef INSTANCED
#include "frame/copies.glsl"
#else
layout(set = 2, binding = 0) uniform Object {
    mat4 transform;
    mat3 normal_transform;
    float lit_share;   // 1 if the tone curve applies, 0 for authored colours
    bool blended;
    float damp_shift;  // is added to the material's `damp_below`
} object;
#endif

#endif
