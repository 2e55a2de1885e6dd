// Follows a pixel's two paths through a skin. It is part of `orbs/look.glsl`.
//
// Paths through a splash differ greatly from one pixel to the next, and a GPU runs 32 or more in step. If all met each
// surface together, every one would wait for the slowest each time. So a walk is paused after a few steps, and those
// that have arrived go on to their next surface, or to their second path.

const int STEPS_IN_A_TURN = 10;
const int MAX_TURNS = 96;
// The weaker path is guessed if it carries less than the first of these, and traced from the second on. Where
// several samples share a pixel, it is always guessed.
const vec2 WORTH_TRACING = vec2(0.035, 0.06);

// Paths may meet this many surfaces after the pixel's first. One in the air needs two to be worth going on with.
int most_surfaces() { return INNER_EVENTS + 2 * bounces; }
bool goes_on(Path path, int surfaces) { return surfaces + int(!path.inside) < most_surfaces() && max_component(path.weight) > FAINT; }

vec3 follow_both(Path path, Path other, Setting setting) {
#ifdef ONE_OF_MANY_SAMPLES
    const float traced = 0.0;
#else
    float traced = ramp(WORTH_TRACING.x, WORTH_TRACING.y, max_component(other.weight));
#endif
    vec3 radiance = (1.0 - traced) * other.weight * distant_light(other.ray, setting);
    other.weight = traced > 0.0 ? traced * other.weight : vec3(0.0);

    // Once the first path has ended, it waits in `other`, so that all search the scene together.
    Walk walk = begin_walk(path.ray, path.inside);
    int surfaces = 0;
    bool is_second = false;
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        float t = advance(walk, STEPS_IN_A_TURN);
        if (t == UNDER_WAY) continue;
        if (t != MISS) meet_surface(path, t, spot_at(point_on(path.ray, t)), 1.0, setting, radiance);
        surfaces++;
        if (t == MISS || !goes_on(path, surfaces)) {
            if (traced == 0.0 || is_second || !goes_on(other, 0)) break;
            Path ended = path;
            path = other;
            other = ended;
            surfaces = 0;
            is_second = true;
        }
        walk = begin_walk(path.ray, path.inside);
    }
    for (int branch = 0; branch < (traced > 0.0 ? 2 : 1); branch++) radiance += light_beyond(branch == 0 ? path : other, setting);
    return radiance;
}
