// Blends a level of the bloom pyramid with the blurred, smaller one below it.

layout(local_size_x = 8, local_size_y = 8) in;

const float SPREAD = 0.6;

layout(binding = 0) uniform sampler linear_clamp;
layout(binding = 1) uniform texture2D smaller;
layout(binding = 2) uniform texture2D level;
layout(binding = 3, rgba16f) writeonly uniform image2D result;

vec4 tap(vec2 uv) { return textureLod(sampler2D(smaller, linear_clamp), uv, 0.0); }

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(result);
    if (any(greaterThanEqual(pixel, size))) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size), step = 1.5 / vec2(size);
    vec4 blurred = 0.25 * (tap(uv + step) + tap(uv - step) + tap(uv + vec2(step.x, -step.y)) + tap(uv + vec2(-step.x, step.y)));
    imageStore(result, pixel, mix(textureLod(sampler2D(level, linear_clamp), uv, 0.0), blurred, SPREAD));
}
