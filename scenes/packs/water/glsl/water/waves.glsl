// The surface function. The pack's `waves` module is its twin.
//
// `rest` is where a water particle lies on the calm surface, as (x, z) about the camera. The CPU folds the camera's
// place and the time into each phase in double precision, so nothing here grows with either.

#ifndef WATER_WAVES
#define WATER_WAVES

#include "frame/math.glsl"
#include "noise/simplex2.glsl"
#include "water/wave.glsl"
#include "water/wave_uniforms.glsl"
#ifdef SPECTRUM
#include "sea/waves.glsl"
#endif
#ifdef WASH
#include "water/wash.glsl"
#endif

const int INVERSION_STEPS = 5;

// How much of a wave survives being sampled `spacing` apart.
float resolved(float wavelength, float spacing) { return ramp(2.5, 5.0, wavelength / max(spacing, 1e-6)); }

// One kind of waves, as a `WaveField` is on the CPU.
#ifdef SPECTRUM
Wave open_water_at(vec2 rest, float spacing) { return spectral_at(rest, spacing); }
#else
// Gerstner trains (Fournier and Reeves 1986) and drifting noise.
Wave open_water_at(vec2 rest, float spacing) {
    Wave wave = CALM;
    for (int index = 0; index < waves.wave_count; index++) {
        vec4 shape = waves.shapes[index];
        float kept = resolved(TAU / shape.z, spacing), phase = shape.z * dot(shape.xy, rest) + shape.w;
        vec2 size = kept * waves.sizes[index].xy;
        vec3 ahead = vec3(shape.x, 0.0, shape.y) * size.y, up = vec3(0.0, size.x, 0.0);
        float sine = sin(phase), cosine = cos(phase);
        wave.offset += ahead * cosine + up * sine;
        vec3 change = shape.z * (up * cosine - ahead * sine);
        wave.along_x += shape.x * change;
        wave.along_z += shape.y * change;
        wave.lost_slope += 0.5 * (1.0 - kept * kept) * square(shape.z * waves.sizes[index].x);
    }
    if (waves.noise_amplitude > 0.0) {
        vec2 point = waves.noise_frequency * rest;
        vec3 noise = simplex(point, waves.noise_offsets.xy) + simplex(point, waves.noise_offsets.zw);
        noise *= waves.noise_amplitude * resolved(1.0 / waves.noise_frequency, spacing);
        wave.offset.y += noise.x;
        wave.along_x.y += waves.noise_frequency * noise.y;
        wave.along_z.y += waves.noise_frequency * noise.z;
    }
    return wave;
}
#endif

Wave calmed(Wave wave, vec2 rest) {
    for (int index = 0; index < waves.calm_count; index++) {
        vec2 outward = (rest - waves.calms[index].xy) / waves.calms[index].z;
        float t = saturate(length(outward) - 1.0);
        wave = scaled(wave, t * t * (3.0 - 2.0 * t), 6.0 * t * (1.0 - t) / waves.calms[index].z * outward / (1.0 + t));
    }
    return wave;
}

Wave washed(Wave wave, vec2 rest, float spacing) {
#ifdef WASH
    vec3 wash = wash_over(rest + wave.offset.xz, spacing, 0.0).xyz;
    wave.offset.y += wash.x;
    wave.along_x.y += dot(wash.yz, wave.along_x.xz);
    wave.along_z.y += dot(wash.yz, wave.along_z.xz);
#endif
    return wave;
}

// A wave of open water as this body has it: less its calms, and with the wash of bodies.
Wave in_body(Wave wave, vec2 rest, float spacing) { return washed(calmed(wave, rest), rest, spacing); }

// The particle that rests at a point, without the waves that samples `spacing` apart would miss.
Wave wave_at(vec2 rest, float spacing) { return in_body(open_water_at(rest, spacing), rest, spacing); }

#ifdef SPECTRUM
float longest_correction() { return 0.2 * waves.swing; }
#else
float longest_correction() { return 0.2 * waves.shortest; }
#endif

// How far to move `rest` so that its particle moves by `miss`: one step of Newton's method.
vec2 rest_correction(Wave wave, vec2 miss) {
    vec2 correction = vec2(miss.x * wave.along_z.z - miss.y * wave.along_z.x, miss.y * wave.along_x.x - miss.x * wave.along_x.z);
    correction /= wave_area(wave).y;
    // A full step from a pinched crest would overshoot.
    float most = longest_correction();
#ifdef SHORE
    most = min(most, 1.8 * length(miss));
#endif
    return correction * min(1.0, most / max(length(correction), 1e-9));
}

// The wave over a point of the ground, with the sideways displacement undone.
Wave wave_over(vec2 ground) {
    vec2 rest = ground;
    Wave wave = wave_at(rest, 0.0);
    for (int step = 0; step < INVERSION_STEPS; step++) {
        rest += rest_correction(wave, ground - rest - wave.offset.xz);
        wave = wave_at(rest, 0.0);
    }
    return wave;
}

#endif
