// Viscosity finds the velocities that are nearest to the present ones and least strained (Batty and Bridson 2008).
// Turning strains nothing, so a thread can fold and coil. Stretch is measured in cells, and shear on the edges between.

#ifndef LIQUID_STRAINS
#define LIQUID_STRAINS

#include "liquid/gates.glsl"

#ifndef STRAIN_ACCESS
#define STRAIN_ACCESS readonly
#endif

// How much each strain counts: the shear on a cell's low edge along each axis, and its stretch.
layout(set = 1, binding = 0) STRAIN_ACCESS buffer Stiffnesses { vec4 stiffnesses[]; };
// Two for each cell: how firmly each face is held, by its mass and by meshes, and that times the velocity it is held to.
layout(set = 1, binding = 1) STRAIN_ACCESS buffer Anchors { vec4 anchors[]; };

#endif
