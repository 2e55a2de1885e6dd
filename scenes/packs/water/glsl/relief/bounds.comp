// Makes one level of a relief's bounds. Each texel holds the least and greatest height of itself and its neighbours.

#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform texture2D finer;
layout(binding = 1, rg32f) writeonly uniform image2D bounds;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(bounds), finer_size = textureSize(finer, 0);
    if (texel.x >= size.x || texel.y >= size.y) return;
    // The first level is made from the blocks, which are as many.
    int scale = finer_size.x / size.x;
    vec2 range = texelFetch(finer, scale * texel, 0).xy;
    for (int y = -1; y <= scale; y++) {
        for (int x = -1; x <= scale; x++) {
            ivec2 other = scale * texel + ivec2(x, y);
            vec2 more = texelFetch(finer, ivec2((other.x + finer_size.x) % finer_size.x, clamp(other.y, 0, finer_size.y - 1)), 0).xy;
            range = vec2(min(range.x, more.x), max(range.y, more.y));
        }
    }
    imageStore(bounds, texel, range.xyxy);
}
