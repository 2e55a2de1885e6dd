// The numbers of every kind of waves. They share one block, as WebGPU gives a stage only twelve, and the lavapipe of
// Mesa 22 corrupts its memory under a port that branches on a late one.

#ifndef WATER_WAVE_UNIFORMS
#define WATER_WAVE_UNIFORMS

const int MAX_WAVES = 16;
const int MAX_CALMS = 8;

layout(set = 1, binding = 0) uniform Waves {
#ifdef SPECTRUM
    vec3 windings[3];          // radians for each tile, and the phase at the camera
    vec4 cascade_slopes;       // the mean square slope of each cascade...
    float finer_slope;         // ...and of what is finer than them all
    float tile_width;          // metres
    vec2 tile_origin;          // the camera's (x, z) in tiles, modulo 1
    vec2 wind_heading;
    float wind_speed;          // metres a second
    float sea_height;          // significant, in metres
    float set_up;              // keeps the mean level
#else
    vec4 shapes[MAX_WAVES];    // the direction of travel d, radians per metre k, and the phase at the camera: k d.(x, z) - sqrt(9.81 k) speed time + its own
    vec4 sizes[MAX_WAVES];     // the vertical and horizontal amplitudes, in metres
#endif
    vec4 calms[MAX_CALMS];     // the centre and radius of a circle of flat water
#ifndef SPECTRUM
    vec4 noise_offsets;        // where the camera is in the lattices of two drifting layers
    float noise_amplitude;     // metres, of each layer
    float noise_frequency;     // cells in a metre
    int wave_count;
#endif
    int calm_count;
    float level;               // y of the calm surface, in metres over the camera
    float swing;               // the farthest that a crest rises, in metres
    float shortest;            // wavelength, in metres
    float longest;             // wavelength, in metres
#ifdef SHORE
    vec4 sets[8];              // as `SETS` in `shore/surf.rs`, and how far each has turned
    vec2 chart_corner;
    vec2 across;               // wavelengths along the open sea's crests, for each metre
    float chart_spacing;
    float turned;              // by the surf since time zero, in radians
    float pace;                // radians a second
    float greatest_height;     // significant
#endif
#ifdef WASH
    vec2 wash_corner;
    float wash_width;
#endif
} waves;

#endif
