// The resolve for rays that are in the water without having met its surface: fog and caustics, by the length that is
// wet, and shafts of light for a camera in it.

#include "frame/hash.glsl"
#include "frame/resolve.glsl"
#include "water/medium.glsl"
#include "water/waterline.glsl"

const int SHAFT_STEPS = 14;
const float SHAFT_REACH = 14.0;   // metres

layout(set = 1, binding = 12) uniform Fog { float shafts; };

// In metres. Rays this far in the water have its light, and no longer an authored colour.
const float LIT_WITHIN = 0.1;
// Nothing is seen farther than this, in metres of depth.
const float FARTHEST = 1e4;

bool is_under;
ViewRay ray;
vec3 fog;
vec3 shimmer;

// Sunlight scattered towards the eye along the ray, where the surface has focused it.
vec3 light_shafts(vec3 direction, float reach) {
    vec3 sun = sun_under_water();
    float stride = min(reach, SHAFT_REACH) / float(SHAFT_STEPS), sum = 0.0;
    float jitter = to_unit(hash(gl_GlobalInvocationID.xy));
    for (int step = 0; step < SHAFT_STEPS; step++) {
        float along = (float(step) + 0.25 + 0.5 * jitter) * stride;
        vec3 point = ray.origin + along * direction;
        float depth = max(waves.level - point.y, 0.0);
        vec2 entry = point.xz + water.ground_origin + sun.xz * depth / sun.y;
        float focus = noise_at(per_metre(0.09) * entry + vec2(turns(0.008), turns(0.004)), 1.5).x + noise_at(per_metre(0.16) * entry - turns(0.008), 1.5).w;
        sum += ramp(0.2, 0.9, focus) * exp(-0.16 * (depth + along)) * stride;
    }
    return 0.3 * shafts * sum * light.sun_color * to_linear(water.shallow) * (0.55 + 0.45 * dot(direction, sun));
}

// How far above its calm level the water counts. A ray from within ends at the real surface, and so does one from
// above, which the surface's own shader has taken through the water.
float rise_for(float depth) { return is_under ? waves.swing + 1e-3 : -waves.swing - pixel_size_at(min(depth, 100.0)); }

float wet_length(float depth) {
    return wet_share(ray.origin, ray.origin + depth * ray.direction, rise_for(depth)) * depth * length(ray.direction);
}

void begin_pixel(vec2 uv) {
    is_under = submersion(uv) > 0.0;
    ray = view_ray(uv);
    vec3 direction = normalize(ray.direction);
    float depth = min(sample_depth(ivec2(gl_GlobalInvocationID.xy), 0), FARTHEST);
    vec3 seen = ray.origin + depth * ray.direction;
    fog = fog_color(direction, is_under ? max(waves.level - ray.origin.y, 0.0) : 0.0);
    // Starting below the deepest trough keeps the caustics off the surface itself.
    float below = waves.level - waves.swing - seen.y;
    shimmer = below > 0.0 ? caustics(seen, below) : vec3(1.0);
    if (is_under && shafts > 0.0) {
        float wet = wet_length(depth);
        fog += light_shafts(direction, wet) / max(1.0 - exp(-0.1 * wet / length(ray.direction)), 0.1);
    }
}

vec4 filter_sample(vec4 color, float depth) {
    depth = min(depth, FARTHEST);
    float wet = wet_length(depth);
    if (wet == 0.0) return color;
    vec3 seen = ray.origin + depth * ray.direction, lit = color.rgb;
    if (is_wetted(ray.origin, seen, waves.swing)) lit *= shimmer * exp(-0.7 * water.absorption * max(waves.level - seen.y, 0.0));
    return vec4(through_water(lit, fog, wet), is_under ? 1.0 : mix(color.a, 1.0, ramp(0.0, LIT_WITHIN, wet)));
}
