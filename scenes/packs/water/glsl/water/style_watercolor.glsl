// Washes of paint on rough paper: noise disturbs the depth, and a ramp turns it into bands.

#include "frame/optics.glsl"
#include "water/lookups.glsl"
#include "water/sample.glsl"

const int MAX_WASHES = 8;
// The share of a band over which it gives way to the next.
const float BAND_SOFTNESS = 0.16;

layout(set = 1, binding = 12) uniform Paint {
    vec3 washes[MAX_WASHES];   // sRGB, from the shallows down
    int wash_count;
    float bleed;
    float glint;
    float refraction;
};

vec4 paper_noise(Water point, float frequency) {
    return filtered(noise_map, per_metre(frequency) * point.drifting, frequency * point.footprint);
}

// `pooling` is 1 at the edge of a wash, where its pigment gathers as it dries.
vec3 wash_at(float share, out float pooling) {
    float place = saturate(share) * float(wash_count - 1), within = fract(place);
    int band = min(int(place), wash_count - 1);
    float next = ramp(0.5 - BAND_SOFTNESS, 0.5, within);
    pooling = next * ramp(0.85, 0.5, within);
    return mix(washes[band], washes[min(band + 1, wash_count - 1)], 0.75 * next + 0.25 * within);
}

// Denser pigment is darker and more saturated (Bousseau et al. 2006).
vec3 with_density(vec3 color, float density) { return color - (color - color * color) * (density - 1.0); }

vec3 style(Water point) {
    vec4 broad = paper_noise(point, 0.045), fine = paper_noise(point, 0.23);
    float tooth = noise_at(point.pixel / (0.11 * view.size.y), 0.0).x + 0.6 * noise_at(point.pixel / 61.0, 0.0).w;
    float depth = point.from_below ? 0.3 * water.max_distance : point.depth;
    float stain = bleed * (broad.x + 0.3 * fine.x + 0.05 * tooth) * ramp(0.0, 0.25, depth / water.max_distance);

    float pooling;
    vec3 color = wash_at(0.92 * (1.0 - exp(-2.2 * depth / water.max_distance)) + stain - 0.1 * point.height, pooling);
    float shade = 1.0 - luminance(sunlight_at(point.position, UP, 3.0)) / max(luminance(light.sun_color), 1e-4);
    float rim = ramp(2.6, 1.0, point.shore_depth / max(foam_distance, 1e-4));
    color = with_density(color, 1.0 + 0.42 * pooling + 0.3 * rim + 0.2 * tooth + 0.25 * fine.w + 0.6 * ramp(0.35, 0.6, shade + 0.1 * tooth));

    // What is under the shallows and over the water shows as a thin glaze.
    vec3 bed = to_srgb(refracted_scene(point.position, point.screen_uv, point.normal, refraction).rgb);
    color *= mix(vec3(1.0), 0.35 + 0.8 * bed, 0.7 * exp(-5.0 * depth / water.max_distance));
    vec4 mirrored = reflected_scene(point.position, reflect(-point.to_eye, normalize(point.normal + UP)));
    if (mirrored.a < NOTHING) color *= mix(vec3(1.0), 0.3 + to_srgb(mirrored.rgb), 0.4);

    // Highlights and foam are bare paper, with a dry brush's ragged edge.
    float shine = glint * (1.0 - shade) * ggx_specular(point.normal, point.to_eye, light.sun_direction, 0.2);
    float stroke = ramp(0.78, 0.84, point.noise + 0.07 * tooth + 0.3 * point.churn);
    float bare = max(max(ramp(0.3, 0.6, point.foam + 0.25 * tooth), point.flecks), max(0.8 * ramp(7.0, 9.0, shine + 2.0 * tooth), 0.55 * stroke));
    return into_horizon(mix(to_linear(color), foam_color * (0.95 + 0.04 * tooth), bare), point.position);
}
