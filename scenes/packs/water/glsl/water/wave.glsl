// What the waves do to one particle of the calm surface.

#ifndef WATER_WAVE
#define WATER_WAVE

struct Wave {
    vec3 offset;         // of the particle from its rest
    vec3 along_x;        // how its position changes with `rest`
    vec3 along_z;
    float lost_slope;    // the mean square slope of what was too fine to keep
};

const Wave CALM = Wave(vec3(0.0), vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), 0.0);

// `slope` is the gradient of the share that is kept.
Wave scaled(Wave wave, float kept, vec2 slope) {
    vec3 along_x = mix(CALM.along_x, wave.along_x, kept) + slope.x * wave.offset;
    vec3 along_z = mix(CALM.along_z, wave.along_z, kept) + slope.y * wave.offset;
    return Wave(kept * wave.offset, along_x, along_z, kept * kept * wave.lost_slope);
}

// Its y is how much the surface is stretched: under 1 at a crest, and over 0 but under a curling lip.
vec3 wave_area(Wave wave) { return cross(wave.along_z, wave.along_x); }

#endif
