// Follows a ray of sunlight from each texel of the sun's view, through the skin and down to the level of its bottom,
// and adds what is left of it to the texel whose own ray would have landed there. So the shadow has its caustic.

#include "orbs/look.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// A ray has a few turns, and one more for this many voxels of the view's width. The few that need more would take
// longer than all the rest, so they go straight on.
const float VOXELS_PER_TURN = 64.0;
// In texels. Light that is thrown farther is spread too thinly for these few rays to show.
const float FARTHEST_THROW = 48.0;

layout(set = 2, binding = 1) uniform Ground { float ground; };   // its height in the group's space
// For each texel: red, green and blue, in 65,536ths.
layout(set = 2, binding = 2) buffer Landed { uint landed[]; };
layout(set = 2, binding = 3, r32f) writeonly uniform image2D hit_depth;

void deposit(vec2 place, vec3 weight) {
    for (int corner = 0; corner < 4; corner++) {
        ivec2 texel = ivec2(floor(place)) + ivec2(corner & 1, corner >> 1);
        if (any(lessThan(texel, ivec2(0))) || !is_in_view(texel)) continue;
        vec2 shares = 1.0 - abs(place - vec2(texel));
        uint first = 3u * uint(texel.x + int(view.size.x) * texel.y);
        for (uint channel = 0u; channel < 3u; channel++) atomicAdd(landed[first + channel], uint(65536.0 * shares.x * shares.y * weight[channel]));
    }
}

float to_ground(Ray ray) { return ray.direction.y < -1e-3 ? max((ground - ray.origin.y) / ray.direction.y, 0.0) : MISS; }

// Takes a path to its last straight stretch, and returns the distance to its first surface.
float pass_through(inout Path path) {
    float first_hit = MISS;
    int turns = 5 + int(min(2.0 * length(view.down) * inverse_voxel / VOXELS_PER_TURN, 400.0));
    Walk walk = begin_walk(path.ray, false);
    for (int turn = 0; turn < turns; turn++) {
        float t = advance(walk, STEPS_IN_A_TURN);
        if (t == UNDER_WAY) continue;
        if (t == MISS) break;
        if (first_hit == MISS) first_hit = t;
        vec3 point = point_on(path.ray, t);
        Spot spot = spot_at(point);
        if (path.inside) path.weight *= transmittance(0.5 * (path.tint + spot.tint), t);
        if (path.inside && point.y < ground + WETTING * voxel) break;
#ifdef FOAM
        path.weight *= 1.0 - foam_at(point, path.inside ? vec3(0.0) : refract(path.ray.direction, spot.normal, 1.0 / refractive_index));
#endif
        split(path, point, spot);
        walk = begin_walk(path.ray, path.inside);
    }
    return first_hit;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_view(texel)) return;
    Sight sight = sight_through(pixel_uv(texel));
    Path path = Path(sight.ray, vec3(1.0), vec3(1.0), false);
    float first_hit = pass_through(path);
    imageStore(hit_depth, texel, vec4(depth_along(sight, first_hit)));
    if (first_hit == MISS || to_ground(path.ray) == MISS) return;
    vec2 place = uv_of(point_on(path.ray, to_ground(path.ray)) + group_origin) * view.size - 0.5;
    if (distance(place, vec2(texel)) < FARTHEST_THROW) deposit(place, path.weight);
}
