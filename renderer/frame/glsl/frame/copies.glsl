// Descriptor set 2 of a batch. It gives each instance the `object` that `frame/object.glsl` gives a plain draw.
// The vertex stage defines VERTEX_STAGE first, and calls `pass_on_copy`.

layout(set = 2, binding = 0) uniform Batch {
    vec3 coarse_origin;   // the main camera in the world, as the sum of two floats
    float lit_share;
    vec3 fine_origin;
    bool blended;
} batch;

struct Object {
    mat4 transform;
    mat3 normal_transform;
    float lit_share;
    bool blended;
    float damp_shift;
};

#ifdef VERTEX_STAGE
struct Copy {
    vec4 axes[3];      // the transform's columns; in w, its place in the world, coarsely
    vec4 normals[3];   // the normal transform's; in w, what that place lacks
    float damp_shift;
};
layout(set = 2, binding = 1) readonly buffer Copies { Copy copies[]; };

layout(location = 4) flat out vec4 copy_x;   // in w, `damp_shift`
layout(location = 5) flat out vec3 copy_y;
layout(location = 6) flat out vec3 copy_z;
layout(location = 7) flat out vec3 copy_place;

Object copy_object() {
    Copy copy = copies[gl_InstanceIndex];
    // Each difference is small and nearly exact, if the compiler keeps them apart.
    precise vec3 coarse = vec3(copy.axes[0].w, copy.axes[1].w, copy.axes[2].w) - batch.coarse_origin;
    precise vec3 place = coarse + (vec3(copy.normals[0].w, copy.normals[1].w, copy.normals[2].w) - batch.fine_origin);
    mat4 transform = mat4(copy.axes[0].xyz, 0.0, copy.axes[1].xyz, 0.0, copy.axes[2].xyz, 0.0, place, 1.0);
    mat3 normal_transform = mat3(copy.normals[0].xyz, copy.normals[1].xyz, copy.normals[2].xyz);
    return Object(transform, normal_transform, batch.lit_share, batch.blended, copy.damp_shift);
}

void pass_on_copy(Object copy) {
    copy_x = vec4(copy.transform[0].xyz, copy.damp_shift);
    copy_y = copy.transform[1].xyz;
    copy_z = copy.transform[2].xyz;
    copy_place = copy.transform[3].xyz;
}
#else
layout(location = 4) flat in vec4 copy_x;
layout(location = 5) flat in vec3 copy_y;
layout(location = 6) flat in vec3 copy_z;
layout(location = 7) flat in vec3 copy_place;

// Normals have been transformed by now.
Object copy_object() {
    mat4 transform = mat4(copy_x.xyz, 0.0, copy_y, 0.0, copy_z, 0.0, copy_place, 1.0);
    return Object(transform, mat3(1.0), batch.lit_share, batch.blended, copy_x.w);
}
#endif

#define object copy_object()
