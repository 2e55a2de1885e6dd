// What the cards of one glass share: the cup, and the one level. The origin is the cup's foot.

#ifndef BAR_GLASS
#define BAR_GLASS

#include "bar/pencil.glsl"

const int MAX_BANDS = 8;
// The height of a level circle over its width.
const float TILT = 0.18;

layout(set = 1, binding = 1) uniform Glass {
    vec4 sprite_box;                // its least corner, then its greatest
    float bottom;                   // of the cavity
    float brim;
    float top;
    float widest;                   // the cavity's greatest radius
    vec2 surface_center;            // its y is the level
    vec2 surface_radii;
    vec4 band_colors[MAX_BANDS];    // from the bottom up, with opacity in alpha
    vec4 band_shapes[MAX_BANDS];    // the top, and the fizz
    int band_count;
    float foot_radius;
    float head;                     // the height of the foam over the level
    bool has_pencil;
};
layout(set = 1, binding = 2) uniform texture2D sprite_map;
layout(set = 1, binding = 3) uniform texture2D cavity_map;
// The cavity's middle and radius, from `bottom` to `top`.
layout(set = 1, binding = 4) uniform texture2D profile_map;

vec2 sprite_uv(vec2 at) { return (at - sprite_box.xw) / (sprite_box.zy - sprite_box.xw); }
float in_sprite(vec2 at) {
    return inside(to_box(at - (sprite_box.xy + sprite_box.zw) / 2.0, (sprite_box.zw - sprite_box.xy) / 2.0, 0.0));
}
float sprite_level() { return max(level_for(float(textureSize(sprite_map, 0).y) / sprite_box.w) - 0.4, 0.0); }

// The drawing, blurred by `blur` mip levels.
vec4 sprite_at(vec2 at, float blur) {
    return in_sprite(at) * textureLod(sampler2D(sprite_map, linear_clamp), sprite_uv(at), sprite_level() + blur);
}

float in_cavity(vec2 at) {
    return in_sprite(at) * textureLod(sampler2D(cavity_map, linear_clamp), sprite_uv(at), sprite_level()).r;
}

// The middle and the radius of the cavity's row at a height.
vec2 row_at(float y) {
    vec2 row = textureLod(sampler2D(profile_map, linear_clamp), vec2(0.5, (y - bottom) / (top - bottom)), 0.0).xy;
    return vec2(row.x, max(row.y, 0.1 * MM));
}

// From -1 at the left wall of a place's own row to 1 at its right.
float across(vec2 at) {
    vec2 row = row_at(at.y);
    return clamp((at.x - row.x) / row.y, -1.0, 1.0);
}

// The y at `x` of the near half of the circle that runs round the cavity at `height`.
float near_arc(float x, float height) {
    vec2 row = row_at(height);
    return height - TILT * sqrt(max(square(row.y) - square(x - row.x), 0.0));
}

// A place in the space in which the surface is the unit circle. Its y is 1 at the back edge.
vec2 on_surface(vec2 at) { return (at - surface_center) / surface_radii; }

// The y at `x` of the surface's near edge.
float near_edge(float x) {
    return surface_center.y - surface_radii.y * sqrt(max(1.0 - square(on_surface(vec2(x, 0.0)).x), 0.0));
}

// The colour and opacity of the drink at a place, and its fizz. Bands bleed a little into each other.
vec4 drink_at(vec2 at, out float fizz) {
    vec4 drink = band_colors[0];
    fizz = band_shapes[0].y;
    for (int band = 1; band < min(band_count, MAX_BANDS); band++) {
        float under = band_shapes[band - 1].x, bleed = clamp(0.3 * (band_shapes[band].x - under), 0.01 * MM, 2.6 * MM);
        float share = ramp(-bleed, bleed, at.y - near_arc(at.x, under));
        drink = mix(drink, band_colors[band], share);
        fizz = mix(fizz, band_shapes[band].y, share);
    }
    return drink;
}

vec4 drink_at(vec2 at) {
    float fizz;
    return drink_at(at, fizz);
}

vec4 top_drink() { return band_colors[max(band_count - 1, 0)]; }

// A colour as a longer path through it leaves it: darker, and richer too.
vec3 deepened(vec3 color, float depth) { return pow(max(color, 1e-3), vec3(depth)); }

#endif
