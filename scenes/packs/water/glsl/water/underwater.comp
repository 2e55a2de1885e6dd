// The resolve for a camera in the water: fog, caustics and shafts of light, for the pixels that are under.

#include "frame/hash.glsl"
#include "frame/resolve.glsl"
#include "water/medium.glsl"
#include "water/waterline.glsl"

const int SHAFT_STEPS = 14;
const float SHAFT_REACH = 14.0;   // metres

layout(set = 1, binding = 12) uniform Fog { float shafts; };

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

void begin_pixel(vec2 uv) {
    is_under = submersion(uv) > 0.0;
    if (!is_under) return;
    ray = view_ray(uv);
    vec3 direction = normalize(ray.direction);
    fog = fog_color(direction, max(waves.level - ray.origin.y, 0.0));

    float depth = min(sample_depth(ivec2(gl_GlobalInvocationID.xy), 0), 1e4);
    vec3 seen = ray.origin + depth * ray.direction;
    // Starting below the deepest trough keeps the caustics off the surface itself.
    shimmer = caustics(seen, max(waves.level - waves.swing - seen.y, 0.0));
    if (shafts > 0.0) fog += light_shafts(direction, distance(seen, ray.origin)) / max(1.0 - exp(-0.1 * depth), 0.1);
}

vec4 filter_sample(vec4 color, float depth) {
    if (!is_under) return color;
    vec3 travel = min(depth, 1e4) * ray.direction;
    float below = max(waves.level - ray.origin.y - travel.y, 0.0);
    vec3 lit = color.rgb * shimmer * exp(-0.7 * water.absorption * below);
    return vec4(through_water(lit, fog, length(travel)), 1.0);
}
