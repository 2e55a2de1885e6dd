// A normal in 32 bits: on an octahedron, unfolded (Meyer et al. 2010).

#ifndef RAYS_NORMALS
#define RAYS_NORMALS

uint pack_normal(vec3 normal) {
    normal /= abs(normal.x) + abs(normal.y) + abs(normal.z);
    return packSnorm2x16(normal.y >= 0.0 ? normal.xz : (1.0 - abs(normal.zx)) * (2.0 * step(0.0, normal.xz) - 1.0));
}

vec3 unpack_normal(uint bits) {
    vec2 level = unpackSnorm2x16(bits);
    float up = 1.0 - abs(level.x) - abs(level.y);
    level += min(up, 0.0) * (2.0 * step(0.0, level) - 1.0);
    return normalize(vec3(level.x, up, level.y));
}

#endif
