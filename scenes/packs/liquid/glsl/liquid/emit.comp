// Adds the layers that have left an emitter's mouth during a step, each as far on as its age has taken it.

#define MOVES

#include "liquid/particles.glsl"
#include "liquid/solids.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Emitter {
    vec3 mouth;          // cells
    uint first_birth;    // among the step's
    vec3 velocity;       // metres a second
    uint births;
    vec3 across;         // the mouth's radius, two ways
    uint layer_size;
    vec3 upright;
    float first_travel;  // of the oldest layer, in cells
    float layer_gap;
    float radius;        // a particle's, in metres
    uint color;
};
layout(set = 1, binding = 2) readonly buffer Seats { uint seats[]; };
layout(set = 1, binding = 3) writeonly buffer Details { uvec2 details[]; };
layout(set = 1, binding = 4) writeonly buffer Earlier { vec4 earlier[]; };

// In 2^-32. A layer is a sunflower's spiral, and its seeds stand at all depths, or a stretched jet would part into discs.
const uint GOLDEN = 0x9e3779b9u, SILVER = 0x6a09e667u;

void main() {
    uint birth = item_index(64u);
    if (birth >= births || seats[first_birth + birth] == pool) return;
    uint particle = seats[first_birth + birth], layer = birth / layer_size, seed = birth % layer_size;
    float angle = TAU * float(GOLDEN * seed) / 4294967296.0, depth = float(layer) - float(SILVER * seed) / 4294967296.0;
    vec3 start = mouth + sqrt((float(seed) + 0.5) / float(layer_size)) * (cos(angle) * across + sin(angle) * upright);
    vec3 goal = start + (first_travel - depth * layer_gap) * normalize(velocity);
    Contact wall = meet_meshes(start, goal, 0, 0.0);
    vec3 position = clamp(wall.when > 1.0 ? goal : mix(start, goal, 0.8 * wall.when), tank_least + 0.1, tank_most - 0.1);
    spheres[particle] = vec4(cell_size * position, radius);
    earlier[particle] = vec4(0.0);
    set_motion(particle, Motion(velocity, mat3(0.0)));
    details[particle] = uvec2(color, 0u);
}
