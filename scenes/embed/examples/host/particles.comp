#version 450
// The host's own particles: a turning rope of beads.

layout(local_size_x = 64) in;
layout(push_constant) uniform Frame { float time; };
layout(binding = 0) writeonly buffer Particles { vec4 particles[]; };

void main() {
    float along = float(gl_GlobalInvocationID.x) / 63.0, turn = 10.0 * along - time, reach = 1.2 - 0.5 * along;
    particles[gl_GlobalInvocationID.x] = vec4(reach * cos(turn), 2.4 * along, reach * sin(turn), 0.2 - 0.12 * along);
}
