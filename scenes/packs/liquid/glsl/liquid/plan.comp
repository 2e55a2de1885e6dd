// Chooses the length of a substep from the liquid's speed, and moves the solids to its start and its end.

#define TEMPO_ACCESS
#define POSE_ACCESS writeonly

#include "liquid/poses.glsl"

layout(local_size_x = 1) in;

layout(set = 1, binding = 0) uniform Plan {
    uint substep;
    uint most_substeps;
    float step_length;    // seconds
    float longest;        // the longest substep at which surface tension is stable
    float known_speed;    // of solids and emitters, in metres a second
    float acceleration;   // the most that forces give, in metres a second squared
    float courant;        // the cells that the liquid may cross in a substep
};
layout(set = 1, binding = 1) readonly buffer WholeCourses { Course whole_courses[]; };
layout(set = 1, binding = 2) writeonly buffer OverParticles { uvec3 over_particles; };

void main() {
    float begun = substep == 0u ? 0.0 : tempo.begun + tempo.dt, left = step_length - begun;
    bool is_done = left < 1e-3 * step_length / float(most_substeps);
    float speed = max(uintBitsToFloat(tempo.fastest), known_speed) + 0.5 * acceleration * left;
    float wanted = ceil(left * max(speed / (courant * cell_size), 1.0 / longest) - 1e-3);
    float dt = is_done ? 0.0 : left / clamp(wanted, 1.0, float(most_substeps - substep));
    tempo.begun = begun;
    tempo.dt = dt;
    if (!is_done) tempo.fastest = 0u;
    over_particles = workgroups(is_done ? 0u : (pool + 63u) / 64u);

    for (uint solid = 0u; solid < solid_count; solid++) {
        Course whole = whole_courses[solid];
        for (int end = 0; end < 2; end++) {
            float share = (begun + float(end) * dt) / step_length;
            courses[solid].places[end] = whole.places[0] + share * (whole.places[1] - whole.places[0]);
            courses[solid].turns[end] = normalize(mix(whole.turns[0], whole.turns[1], share));
        }
        courses[solid].nodes = whole.nodes;
    }
}
