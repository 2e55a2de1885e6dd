// `hybrid` for a group so small that a grid would cost more than it saves: the whole ray is one span.

#include "orbs/spot.glsl"

// The group as a grid of one cell.
#define entries spheres
uint levels_in_use() { return 1u; }
int level_of(vec4 sphere) { return 0; }
uvec2 run_of(int level, ivec3 cell) { return uvec2(0u, min(orb_count, 32u)); }

#include "orbs/span.glsl"

float first_crossing(Ray ray, Query query, inout Effort effort) {
    // Starting near the group keeps distances small and precise.
    float start = query.inside ? 0.0 : max(approach(ray, vec4(0.0)).along - enclosing_radius, 0.0), t = 0.0;
    ray.origin = point_on(ray, start);
    Span span = Span(ivec3(0), 0.0, 0.5 * MISS);
    forget_near();
    effort.steps++;
    bool is_near = gather(ray, span.from, span.to, 0, run_of(0, span.cell));
    return is_near && find_crossing(span, ray, t, query.inside, effort) ? start + t : MISS;
}

Spot spot_at(vec3 point) { return to_spot(mix_every_orb(point)); }

bool is_inside(vec3 point) { return length(point) < enclosing_radius && mix_every_orb(point).field >= ONE; }
