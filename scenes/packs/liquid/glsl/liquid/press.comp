// Adds a substep's share to the liquid's push on each body. The pressure is summed over the true surface, on both its
// sides, since the shut faces are only a rough copy. A workgroup has one body.

#include "liquid/sight.glsl"
#include "liquid/surface.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Press {
    vec3 gravity;        // cells a second squared
    float density;
    float step_length;   // seconds
};

// `Patch` in `solids/hull.rs`, in the solid's own space.
struct Patch {
    vec4 middle;
    vec4 area;   // along the normal
};
layout(set = 1, binding = 1) readonly buffer Patches { Patch patches[]; };
// For each body: its solid, its first patch and the one after its last.
layout(set = 1, binding = 2) readonly buffer Hulls { uvec4 hulls[]; };
layout(set = 1, binding = 3) readonly buffer Pressures { vec2 pressures[]; };

// `Push` in `pushes.rs`.
struct Push {
    vec4 force_and_area;
    vec4 torque_and_resistance;
    vec4 flow_and_density;
};
layout(set = 1, binding = 4) buffer Pushes { Push pushes[]; };

// In cells: how far off the surface the liquid is asked, and the widest gap that may have no cell in it.
const float STANDOFF = 0.3, NARROW = 1.3;

shared vec4 terms[64];

// In the order of the invocations, so it is the same in every run.
vec4 sum_over_workgroup(vec4 own) {
    barrier();
    terms[gl_LocalInvocationIndex] = own;
    barrier();
    vec4 sum = vec4(0.0);
    for (int term = 0; term < 64; term++) sum += terms[term];
    return sum;
}

// The liquid's velocity and pressure at a point of a surface. The pressure is 0 where that is dry.
vec4 liquid_at(vec3 point, vec3 normal, vec3 fall) {
    vec3 probe = point + STANDOFF * normal;
    Stencil stencil = sighted_stencil(probe);
    vec4 sum = vec4(0.0);
    float weights = 1e-9, rise = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        Tap cell = cell_tap(stencil, corner);
        if (!cell.is_seen || !is_liquid(flow[cell.index].w)) continue;
        float weight = weight_of(cell) + 1e-4;
        sum += weight * vec4(flow[cell.index].xyz, pressures[cell.index].x);
        rise += weight * dot(fall, point - probe - cell.offset);
        weights += weight;
    }
    // Over the waterline there is no pressure. Suction counts, or a rising body would lift liquid at no cost.
    return vec4(sum.xyz, max(sum.w + rise, min(sum.w, 0.0))) / weights;
}

bool is_in_gap(vec3 point, vec3 normal, uint solid) {
    Contact wall = meet_meshes(point + 0.01 * normal, point + NARROW * normal, 0, 0.0);
    return (wall.when <= 1.0 && wall.solid != solid) || !is_in_tank(point + NARROW * normal);
}

void main() {
    uvec4 hull = hulls[gl_WorkGroupID.x];
    vec3 pivot = courses[hull.x].places[0].xyz, fall = gravity * square(tempo.dt);
    // Each has a vector and a number: force and wet area, torque and the head times that area, and flow.
    vec4 pushed = vec4(0.0), twisted = vec4(0.0), flowing = vec4(0.0);
    // The sides in gaps, which the grid cannot wet: their area, its moment, and its depth under the pivot.
    vec4 gap = vec4(0.0), gap_moment = vec4(0.0);
    for (uint side = 2u * hull.y + gl_LocalInvocationIndex; side < 2u * hull.z && tempo.dt > 0.0; side += 64u) {
        bool is_front = (side & 1u) == 0u;
        vec3 arm = turned(courses[hull.x].turns[0], patches[side >> 1u].middle.xyz);
        vec3 area = turned(courses[hull.x].turns[0], is_front ? patches[side >> 1u].area.xyz : -patches[side >> 1u].area.xyz);
        if (any(greaterThan(abs(pivot + arm), RANGE))) continue;
        float size = length(area);
        vec4 liquid = liquid_at(pivot + arm, area / size, fall);
        if (liquid.w != 0.0) {
            pushed += vec4(-liquid.w * area, size);
            twisted += vec4(-liquid.w * cross(arm, area), size * (liquid.w - dot(fall, arm)));
            flowing.xyz += size * liquid.xyz;
        } else if (is_front && is_in_gap(pivot + arm, area / size, hull.x)) {
            gap += vec4(area, size);
            gap_moment += vec4(cross(arm, area), size * dot(fall, arm));
        }
    }
    pushed = sum_over_workgroup(pushed);
    twisted = sum_over_workgroup(twisted);
    flowing = sum_over_workgroup(flowing);
    gap = sum_over_workgroup(gap);
    gap_moment = sum_over_workgroup(gap_moment);
    if (gl_LocalInvocationIndex > 0u || tempo.dt == 0.0) return;

    // Liquid seeps into a gap and brings the head of the wet sides, or a crate could never lift off a floor.
    if (gap.w > 0.0 && pushed.w > 0.0) {
        float seeped = max(twisted.w / pushed.w + gap_moment.w / gap.w, 0.0) * saturate(4.0 * pushed.w / gap.w);
        pushed.xyz -= seeped * gap.xyz;
        twisted.xyz -= seeped * gap_moment.xyz;
    }
    float speed = cell_size / tempo.dt, area = square(cell_size) * tempo.dt / step_length, force = density * square(speed) * area;
    Push push = pushes[gl_WorkGroupID.x];
    push.force_and_area += vec4(force * pushed.xyz, area * pushed.w);
    push.torque_and_resistance += vec4(force * cell_size * twisted.xyz, 2.0 * density * viscosity * cell_size * area * pushed.w);
    push.flow_and_density = vec4(push.flow_and_density.xyz + speed * area * flowing.xyz, density);
    pushes[gl_WorkGroupID.x] = push;
}
