// Makes one level of an array of maps from the one above.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler linear_clamp;
layout(binding = 1) uniform texture2DArray finer;
layout(binding = 2, rgba16f) writeonly uniform image2DArray coarser;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    ivec2 size = imageSize(coarser).xy;
    if (max(texel.x, texel.y) >= size.x) return;
    imageStore(coarser, texel, textureLod(sampler2DArray(finer, linear_clamp), vec3((vec2(texel.xy) + 0.5) / float(size.x), texel.z), 0.0));
}
