// Moves a particle as far as the solids let it.

#ifndef LIQUID_SLIDE
#define LIQUID_SLIDE

#include "liquid/solids.glsl"

// In cells: how far particles keep from walls. It is nearly half a spacing, so that their liquid just touches.
const float CLEARANCE = 0.2;
const int MOST_BOUNCES = 5;
// A move that ends nearer to a wall than this share of the clearance is not trusted.
const float LEAST_CLEARANCE = 0.1;

vec3 within_tank(vec3 position) { return clamp(position, tank_least + CLEARANCE, tank_most - CLEARANCE); }

// The answer is the end of a segment that was seen to cross nothing. Failing that, the particle stays where it is on the
// solid in its way. So it leaks only if two solids crush it. `grip` is the share of its slip that a mesh takes.
vec3 slide(vec3 from, vec3 goal, float grip, inout vec3 velocity) {
    vec3 safe = from;
    for (int bounce = 0; bounce < MOST_BOUNCES; bounce++) {
        vec3 held = within_tank(goal);
        velocity = mix(velocity, vec3(0.0), greaterThan((goal - held) * velocity, vec3(0.0)));
        Contact contact = meet_meshes(from, held, 1, 0.9 * CLEARANCE);
        if (contact.when == NEVER) return held;
        vec3 carried = solid_motion(contact.solid, from), slip = velocity - carried;
        if (contact.when > 1.0 + LEAST_CLEARANCE) {
            safe = held;
        } else if (bounce == 0) {
            safe = within_tank(from + carried);
        }
        goal = held + (CLEARANCE - contact.height) * contact.normal;
        velocity = carried + (1.0 - grip) * (slip - min(dot(slip, contact.normal), 0.0) * contact.normal);
    }
    return safe;
}

#endif
