// Blurs the fullness, since a curvature would magnify the particles' grain. It also straightens the blurred step into
// nearly a distance. Differences across a step depend on its angle to the grid, and would stir a drop for ever.

#include "liquid/nearby.glsl"
#include "liquid/surface.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) writeonly buffer Softened { float softened[]; };

// In cells, and the share of the step that is straightened.
const float STEP_WIDTH = 1.0, STRAIGHTNESS = 0.94;

void main() {
    if (is_spare(0u)) return;
    Nearby nearby = nearby_to(this_cell(0u));
    float sum = 0.0;
    for (int other = 0; other < 27; other++) {
        ivec3 offset = ivec3(other % 3, other / 3 % 3, other / 9) - 1, weights = 2 - abs(offset);
        sum += float(weights.x * weights.y * weights.z) * flow[near(nearby, offset)].w;
    }
    softened[nearby.cell.index] = STEP_WIDTH * atanh(STRAIGHTNESS * min(sum / 32.0 - 1.0, 1.0));
}
