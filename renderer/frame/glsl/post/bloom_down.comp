// Halves an image. The first step keeps only the light that the screen cannot show.

layout(local_size_x = 8, local_size_y = 8) in;

// Keeps a glint of one pixel from flashing as a blob.
const float MOST_LIGHT = 24.0;

layout(binding = 0) uniform sampler linear_clamp;
layout(binding = 1) uniform texture2D larger;
layout(binding = 2, rgba16f) writeonly uniform image2D result;

vec3 tap(vec2 uv) {
    vec4 color = textureLod(sampler2D(larger, linear_clamp), uv, 0.0);
#ifdef FIRST
    return clamp(color.rgb - 1.0, 0.0, MOST_LIGHT) * color.a;
#else
    return color.rgb;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(result);
    if (any(greaterThanEqual(pixel, size))) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size), step = 0.5 / vec2(size);
    vec3 corners = tap(uv + step) + tap(uv - step) + tap(uv + vec2(step.x, -step.y)) + tap(uv + vec2(-step.x, step.y));
    imageStore(result, pixel, vec4(0.2 * (tap(uv) + corners), 1.0));
}
