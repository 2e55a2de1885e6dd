// Makes a part of an image, or a multisampled one, fit to read back: the mean of each pixel's first `count` samples.

#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform Samples { int count; };
#ifdef MSAA
layout(binding = 1) uniform texture2DMS source;
#else
layout(binding = 1) uniform texture2D source;
#endif
layout(binding = 2, FORMAT) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(result)))) return;
    vec4 sum = vec4(0.0);
    for (int index = 0; index < count; index++) sum += texelFetch(source, pixel, index);
    imageStore(result, pixel, sum / float(count));
}
