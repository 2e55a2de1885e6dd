// Starts a ray over each cell of the focus map, along the line that sunlight takes under a calm surface.

#define LANDING

#include "rays/launch.glsl"
#include "rays/focus.glsl"

bool launch(ivec2 cell, out Flight flight) {
    vec2 place = vec2(cell) + leg.jitter - 0.5;
    vec3 sun = sun_from_under(wedge_ior);
    flight = Flight(point_of_wedge(place) + sun * (wedge_top - wedge_level) / sun.y, wedge_cell_size(place), -sun, AIR);
    return true;
}
