// What is known of the particles in each fine slot's brick, before that is granted.

#ifndef LIQUID_LODGERS
#define LIQUID_LODGERS

#ifndef LODGER_ACCESS
#define LODGER_ACCESS readonly
#endif

struct Lodgers {
    uint count;
    uint wants;   // a bit for each of the 27 bricks round it that they are near
};
layout(set = 1, binding = 1) LODGER_ACCESS buffer Lodgings { Lodgers lodgers[]; };

#endif
