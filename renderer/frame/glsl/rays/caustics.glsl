// The sunlight that lenses and glass have bent, where it landed, and the shadow that they took it from.
//
// Photons land in a hashed grid of squares that face along each axis, so any surface can take them, and their sum
// is the light that set out.

#ifndef RAYS_CAUSTICS
#define RAYS_CAUSTICS

#include "frame/hash.glsl"
#include "frame/view.glsl"

const uint MOST_PROBES = 16u;
// Light is summed in whole numbers, so that its order does not matter. This is one sun on one fine square.
const float ONE_SUN = 4096.0;
// Surfaces more than about this many squares apart, along the axis that they face, keep their light apart.
const float LAYER = 6.0;
// `traced` takes too few samples to fill the gaps between photons that have fanned out. Those land on squares this
// many times as wide.
const float COARSENESS = 5.0;
#ifdef REFERENCE
const int GRIDS = 1;
#else
const int GRIDS = 2;
#endif

layout(set = 2, binding = 4) uniform Caustics {
    vec3 beam_corner;     // the photons start from a rectangle that faces the sun
    float beam_spacing;
    vec3 beam_across;
    float square_size;
    vec3 beam_down;
    uint square_mask;
};

struct Square {
    uint key;   // or 0
    uint red;
    uint green;
    uint blue;
};

#ifdef LANDING
layout(set = 2, binding = 19) buffer Squares { Square squares[]; };
#else
layout(set = 2, binding = 19) readonly buffer Squares { Square squares[]; };
#endif

// How a surface's light is shared among the three axes. It sums to 1, and is all on one unless two are close.
vec3 axis_shares(vec3 normal) {
    vec3 shares = max(abs(normal) - 0.85 * max_component(abs(normal)), 0.0);
    return shares / (shares.x + shares.y + shares.z);
}

// In squares, with the axis last.
vec3 along_axis(vec3 position, int axis, int grid) {
    vec3 place = (position - beam_corner) / (square_size * (grid == 0 ? 1.0 : COARSENESS));
    return axis == 0 ? place.yzx : axis == 1 ? place.zxy : place;
}

// Its first slot, and its key.
uvec2 address_of(vec2 node, float layer, int axis, float side, int grid) {
    uvec3 place = uvec3(ivec3(node, layer));
    uint face = uint(6 * grid + 2 * axis) + uint(side > 0.0), row = hash(uvec3(place.yz, face));
    // Neighbours along a row stay neighbours in memory.
    return uvec2((row + place.x) & square_mask, hash(row ^ hash(place.x)) | 1u);
}

uint next_probe(uint slot) { return (slot + 7919u) & square_mask; }

#ifdef LANDING
// `photon` is its share of the light that set out on one cell of the beam, and `width` how far it may have fanned out.
void land(vec3 position, vec3 normal, vec3 photon, float width) {
    vec3 shares = axis_shares(normal), amount = ONE_SUN * square(beam_spacing / square_size) * photon;
    float coarse = GRIDS > 1 ? ramp(2.0, 5.0, width / square_size) : 0.0;
    for (int part = 0; part < 3 * GRIDS; part++) {
        int axis = part % 3, grid = part / 3;
        float share = shares[axis] * (grid == 0 ? 1.0 - coarse : coarse);
        vec3 place = along_axis(position, axis, grid);
        for (int corner = 0; corner < 4 && share > 0.0; corner++) {
            vec2 node = floor(place.xy) + vec2(corner & 1, corner >> 1), near = 1.0 - abs(place.xy - node);
            uvec2 address = address_of(node, floor(place.z / LAYER), axis, normal[axis], grid);
            uvec3 whole = uvec3(share * near.x * near.y * amount + 0.5);
            for (uint probe = 0u; probe < MOST_PROBES; probe++) {
                uint held = atomicCompSwap(squares[address.x].key, 0u, address.y);
                if (held == 0u || held == address.y) {
                    atomicAdd(squares[address.x].red, whole.r);
                    atomicAdd(squares[address.x].green, whole.g);
                    atomicAdd(squares[address.x].blue, whole.b);
                    break;
                }
                address.x = next_probe(address.x);
            }
        }
    }
}
#else
// The depth along the beam at which each photon first met a lens or glass, or NOTHING.
layout(set = 2, binding = 20) uniform texture2D cover;

// The light in a square, given what its first slot holds.
vec3 light_at(uvec2 address, Square found) {
    for (uint probe = 1u; probe < MOST_PROBES && found.key != 0u && found.key != address.y; probe++) {
        address.x = next_probe(address.x);
        found = squares[address.x];
    }
    return found.key == address.y ? vec3(found.red, found.green, found.blue) : vec3(0.0);
}

// The light between four squares of one layer. All are asked for before any is looked at, so that the waits overlap.
vec3 light_in_layer(vec2 place, float layer, int axis, float side, int grid) {
    vec2 node = floor(place), far = place - node;
    uvec2 a = address_of(node, layer, axis, side, grid), b = address_of(node + vec2(1.0, 0.0), layer, axis, side, grid);
    uvec2 c = address_of(node + vec2(0.0, 1.0), layer, axis, side, grid), d = address_of(node + 1.0, layer, axis, side, grid);
    Square at_a = squares[a.x], at_b = squares[b.x], at_c = squares[c.x], at_d = squares[d.x];
    if ((at_a.key | at_b.key | at_c.key | at_d.key) == 0u) return vec3(0.0);
    return mix(mix(light_at(a, at_a), light_at(b, at_b), far.x), mix(light_at(c, at_c), light_at(d, at_d), far.x), far.y);
}

// The light that has landed on a surface, in suns.
vec3 landed_light(vec3 position, vec3 normal) {
    vec3 shares = abs(normal), sum = vec3(0.0);
    // Photons just round a bend may have landed on another axis than this point's own.
    float least = 0.75 * max_component(shares);
    for (int turn = 0; turn < 3 && max_component(shares) > least; turn++) {
        float share = max_component(shares);
        int axis = share == shares.x ? 0 : share == shares.y ? 1 : 2;
        for (int part = 0; part < 2 * GRIDS; part++) {
            int grid = part >> 1;
            vec3 place = along_axis(position, axis, grid);
            float layer = floor(place.z / LAYER - 0.5) + float(part & 1);
            sum += share / square(grid == 0 ? 1.0 : COARSENESS) * light_in_layer(place.xy, layer, axis, normal[axis], grid);
        }
        shares = mix(shares, vec3(0.0), equal(ivec3(0, 1, 2), ivec3(axis)));
    }
    return sum / ONE_SUN;
}

// The share of the sun that no lens or glass has taken from a point. Its ray was last in the air at `entry`.
float uncovered(vec3 position, vec3 entry, vec3 sun, vec2 jitter) {
    vec2 place = (entry - beam_corner) * mat2x3(beam_across, beam_down) / beam_spacing - jitter;
    float depth = dot(beam_corner - position, sun), share = 1.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 node = floor(place) + vec2(corner & 1, corner >> 1), near = 1.0 - abs(place - node);
        bool is_in_beam = all(greaterThanEqual(node, vec2(0.0))) && all(lessThan(node, vec2(textureSize(cover, 0))));
        if (is_in_beam && texelFetch(cover, ivec2(node), 0).r < depth) share -= near.x * near.y;
    }
    return max(share, 0.0);
}
#endif

#endif
