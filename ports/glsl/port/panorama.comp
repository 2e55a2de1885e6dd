// Makes a level of `sky_image`: the first from an engine's panorama or CUBE, and with SHRINK each from the one before.
// With AMBIENT it makes the level that holds a matt surface's light.

#extension GL_EXT_samplerless_texture_functions : require

#include "frame/math.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// A sun in the image is cut down to this, as the engine's own sun gives the glint.
const float BRIGHTEST = 16.0;

layout(binding = 0) uniform Environment {
    mat3 turning;       // from the world's directions to the source's
    float intensity;
};
layout(binding = 1) uniform sampler linear_clamp;
layout(binding = 2) uniform texture2D source;
layout(binding = 3, rgba16f) writeonly uniform image2D level;
// The faces, in the order +x, -x, +y, -y, +z and -z.
layout(binding = 4) uniform texture2DArray faces;

vec3 direction_at(vec2 uv) {
    float bearing = TAU * (uv.x - 0.5), from_zenith = PI * uv.y;
    return vec3(sin(from_zenith) * sin(bearing), cos(from_zenith), -sin(from_zenith) * cos(bearing));
}

// It is fetched, since a source of whole floats may not be filtered.
vec3 source_towards(vec3 way) {
#ifdef CUBE
    vec3 size = abs(way) / max_component(abs(way)), on_cube = size * sign(way);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    float side = on_cube[axis] < 0.0 ? -1.0 : 1.0;
    vec2 place = axis == 0 ? vec2(-side * on_cube.z, -on_cube.y) : axis == 1 ? vec2(on_cube.x, side * on_cube.z) : vec2(side * on_cube.x, -on_cube.y);
    ivec2 texel = ivec2((0.5 + 0.4999 * place) * float(textureSize(faces, 0).x));
    return texelFetch(faces, ivec3(texel, 2 * axis + int(side < 0.0)), 0).rgb;
#else
    vec2 uv = 0.5 + 0.9999 * vec2(atan(way.z, way.x) / TAU, asin(clamp(way.y, -1.0, 1.0)) / PI);
    return texelFetch(source, ivec2(uv * vec2(textureSize(source, 0))), 0).rgb;
#endif
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 size = vec2(imageSize(level)), uv = (vec2(texel) + 0.5) / size;
    if (max(uv.x, uv.y) > 1.0) return;
    vec4 sum = vec4(0.0);
#if defined(SHRINK)
    sum = textureLod(sampler2D(source, linear_clamp), uv, 0.0);
#elif defined(AMBIENT)
    int side = textureSize(source, 0).x;
    for (int index = 0; index < side * side; index++) {
        ivec2 other = ivec2(index % side, index / side);
        vec3 way = direction_at((vec2(other) + 0.5) / float(side));
        sum += max(dot(way, direction_at(uv)), 0.0) * length(way.xz) * texelFetch(source, other, 0);
    }
#else
    for (int tap = 0; tap < 4; tap++) {
        vec3 way = turning * direction_at(uv + 0.5 * (vec2(tap & 1, tap >> 1) - 0.5) / size);
        sum += vec4(min(intensity * source_towards(way), BRIGHTEST), 1.0);
    }
#endif
    imageStore(level, texel, sum / sum.w);
}
