// A pixel of a deferred draw, between its shading and the samples that it covers.

#ifndef FRAME_OVERLAY
#define FRAME_OVERLAY

struct Overlay {
    vec3 light;        // times its opacity
    float opacity;
    float lit_share;   // 1 if the tone curve applies, or 0
    int covered;       // a bit for each sample
};

vec4 stored(Overlay it) { return vec4(it.light, 16.0 * it.lit_share + float(it.covered) + 0.5 * it.opacity); }
Overlay overlay_in(vec4 texel) { return Overlay(texel.rgb, 2.0 * fract(texel.a), step(16.0, texel.a), int(texel.a) & 15); }

#endif
