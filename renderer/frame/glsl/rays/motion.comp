// The way from the point that each pixel first meets to where it was in the frame before. Liquids count as still.

#define FLIGHTS_ACCESS readonly
#define HITS_ACCESS readonly

#include "rays/leg.glsl"

// For each instance, the rows of what takes a position to that way.
struct Retreat { vec4 rows[3]; };

layout(set = 2, binding = 0) readonly buffer Retreats { Retreat retreats[]; };
layout(set = 2, binding = 1, rgba16f) writeonly uniform image2D retreat;

void main() {
    uint slot = own_slot();
    if (slot == NO_SLOT) return;
    Hit hit = hit_in(slot);
    vec4 point = vec4(flight_in(slot).origin + hit.distance * flight_in(slot).direction, 1.0);
    vec3 way = vec3(0.0);
    if ((hit.kind & IS_MESH) != 0u) way = point * mat3x4(retreats[hit.detail.y].rows[0], retreats[hit.detail.y].rows[1], retreats[hit.detail.y].rows[2]);
    imageStore(retreat, place_of(slot), vec4(way, 0.0));
}
