// Keeps a sea from repeating. The pack's `sea/patchwork.rs` is its twin, and explains it.

#ifndef SEA_PATCHWORK
#define SEA_PATCHWORK

#include "sea/cascades.glsl"
#include "water/wave_uniforms.glsl"

const float WINDING = 1.1;
const float BLENDED = 0.3;
const vec2 STRIDE = vec2(0.7548777, 0.5698403);

// The one or two showings of the tile at a point.
struct Patchwork {
    vec2 uv;         // of the first
    vec2 weights;
    vec2 turning;    // the gradient of the angle whose cosine and sine those are, per metre
    int count;
};

Patchwork patchwork_at(vec2 rest) {
    vec2 point = rest / waves.tile_width;
    vec3 band = vec3(0.0);
    for (int winding = 0; winding < 3; winding++) {
        vec2 turn = turned_by(dot(waves.windings[winding], vec3(point, 1.0)));
        band += WINDING * vec3(turn.x * waves.windings[winding].xy, turn.y);
    }
    float across = max((fract(band.z) - 1.0) / BLENDED + 1.0, 0.0);
    vec2 turning = 3.0 * PI * across * (1.0 - across) / (BLENDED * waves.tile_width) * band.xy;
    vec2 uv = point + fract(waves.tile_origin + floor(band.z) * STRIDE);
    return Patchwork(uv, turned_by(0.5 * PI * ramp(0.0, 1.0, across)), turning, across > 0.0 ? 2 : 1);
}

vec2 uv_in(Patchwork patchwork, int showing) { return patchwork.uv + float(showing) * STRIDE; }
float weight_in(Patchwork patchwork, int showing) { return showing == 0 ? patchwork.weights.x : patchwork.weights.y; }
vec2 gradient_in(Patchwork patchwork, int showing) { return (showing == 0 ? -patchwork.weights.y : patchwork.weights.x) * patchwork.turning; }

#endif
