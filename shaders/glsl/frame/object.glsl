// Descriptor set 2: what belongs to one draw.

#ifndef FRAME_OBJECT
#define FRAME_OBJECT

layout(set = 2, binding = 0) uniform Object {
    mat4 transform;
    mat3 normal_transform;
    float lit_share;   // 1 if the tone curve applies, 0 for authored colours
    bool blended;
} object;

#endif
