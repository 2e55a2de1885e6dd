// The head: a texture in the pencil style, between the level and a lumpy crown.

#include "bar/glass.glsl"

layout(set = 1, binding = 6) uniform texture2D foam_map;

// The width of one tile of the texture, and of one lump.
const float TILE = 62.0 * MM;
const float LUMP = 9.0 * MM;
// How high foam can stand over the brim.
const float MOST_PROUD = 9.0 * MM;
const vec3 SHADE = vec3(0.74, 0.58, 0.38);

// A row of arches of uneven width, from 0 to 1.
float lumps(float x, float seed) {
    float phase = x / LUMP + seed + 0.35 * sin(x / LUMP * 1.9 + seed);
    return sqrt(0.1 + 3.6 * fract(phase) * (1.0 - fract(phase))) * (0.7 + 0.3 * sin(x / LUMP * 1.3 + 2.0 * seed));
}

vec4 paint(vec2 at) {
    float crown = min(surface_center.y + head, brim + MOST_PROUD), lump = min(0.3 * head, 3.0 * MM);
    vec2 row = row_at(min(crown, brim));
    float e = (at.x - row.x) / row.y, bulge = TILT * row.y * sqrt(max(1.0 - e * e, 0.0));
    float proud = max(crown - brim, 0.0), shoulder = proud * (1.0 - sqrt(max(1.0 - square(square(e)), 0.0)));
    float back = crown - shoulder + bulge + lump * (lumps(at.x, 0.3) - 0.5);
    float front = crown - shoulder - bulge - lump * (lumps(at.x, 5.1) - 0.5);
    float underside = near_edge(at.x) + 0.4 * MM - 0.5 * lump * lumps(1.7 * at.x, 2.4);
    float held = max(in_cavity(at), step(brim, at.y) * inside(abs(at.x - row.x) - row.y));

    float level = level_for(float(textureSize(foam_map, 0).x) / TILE) - 0.4;
    float on_top = inside(front - at.y);
    // The top is seen at a slant, so its bubbles are flatter.
    vec2 uv = vec2(at.x, (crown - at.y) * (at.y > front ? 1.7 : 1.0)) / TILE;
    vec3 color = to_srgb(textureLod(sampler2D(foam_map, linear_repeat), uv, level).rgb);
    float low = ramp(0.7 * head + MM, 0.0, at.y - underside), shade = 0.5 * low + 0.5 * ramp(0.1, 1.0, across(at));
    color *= mix(vec3(1.0), mix(SHADE, top_drink().rgb, 0.5 * low), 0.6 * shade * (1.0 - on_top));
    color = mix(color, CHALK, 0.35 * on_top);
    color = mix(color, 0.8 * SHADE, 0.6 * hatching(at, 0.95, 1.5 * MM, 1.3 * shade - 0.25) * (1.0 - on_top));
    color = mix(color, 0.7 * SHADE, 0.7 * pencil(at, at.y - front, 0.45 * MM));
    color = mix(color, mix(SHADE, LEAD, 0.75), pencil(at, at.y - back + 0.3 * MM, 0.7 * MM));
    return over(BLANK, color, inside(at.y - back) * inside(underside - at.y) * held * ramp(0.0, 0.8 * MM, head));
}
