// What a river's vertices carry beside their position. `rest` is then in the river's own coordinates: x runs
// downstream, at one unit for each metre that water at the nominal speed would travel, and y runs across.

#ifndef WATER_COURSE
#define WATER_COURSE

struct Course {
    vec4 place;    // `rest`, and where to read the river's map
    vec4 along;    // how `rest.x` changes with position, and the share of the waves' height that is kept
    vec4 across;   // the same for `rest.y`, and the opacity
    float thickness;
};

const Course NO_COURSE = Course(vec4(0.0), vec4(0.0), vec4(0.0), 0.0);

#endif
