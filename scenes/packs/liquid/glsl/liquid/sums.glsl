// What particles add to the grid. Sums of whole numbers do not depend on the order of the particles.

#ifndef LIQUID_SUMS
#define LIQUID_SUMS

// A cell has the momenta of its three faces, its own mass, the masses of the faces, and the part of its own that it
// took in for hidden cells. That part starts at minus what liquid lying against the walls would give.
const uint SUMS = 8u, OWN_MASS = 3u, FACE_MASSES = 4u, TAKEN_IN = 7u;
// A particle's mass, and the momentum of a unit of mass at one cell a substep.
const float UNIT_MASS = 65536.0, UNIT_MOMENTUM = 4.0;
const float PARTICLES_IN_CELL = 8.0;

#endif
