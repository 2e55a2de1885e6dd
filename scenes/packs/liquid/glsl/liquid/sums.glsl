// What particles add to the grid. Sums of whole numbers do not depend on the order of the particles.

#ifndef LIQUID_SUMS
#define LIQUID_SUMS

// A cell has the momenta of its three faces, its own mass, then the masses of the faces.
const uint SUMS = 8u, OWN_MASS = 3u, FACE_MASSES = 4u;
// A particle's mass, and the momentum of a unit of mass at one cell a substep.
const float UNIT_MASS = 65536.0, UNIT_MOMENTUM = 4.0;
const float PARTICLES_IN_CELL = 8.0;

#endif
