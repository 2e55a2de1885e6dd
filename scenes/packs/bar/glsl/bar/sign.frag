// Lettering in chalk, on a smudge that sets it off from any wall.

#include "bar/pencil.glsl"

layout(set = 1, binding = 1) uniform Sign {
    float sign_height;
};
layout(set = 1, binding = 2) uniform texture2D sign_map;

float letters(float level) { return textureLod(sampler2D(sign_map, linear_clamp), card_uv, level).a; }

vec4 paint(vec2 at) {
    float level = level_for(float(textureSize(sign_map, 0).y) / sign_height) - 0.5;
    vec4 smudge = over(BLANK, 0.5 * LEAD, min(1.6 * letters(max(level + 1.0, 3.5)), 0.55));
    return over(smudge, vec3(1.0, 0.93, 0.78), 1.25 * letters(level));
}
