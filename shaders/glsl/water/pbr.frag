// Realistic water, from above and from below.

#include "frame/optics.glsl"
#include "water/core.glsl"
#include "water/lookups.glsl"

const float HEAD_ON_REFLECTANCE = 0.02;
// The width of the highlight on the smoothest water: about the sun's own.
const float LEAST_GLINT_WIDTH = 0.008;
// The share of daylight that deep water of the brightest colour scatters back.
const float SCATTERING = 0.42;

layout(set = 1, binding = 12) uniform Realism {
    float refraction;
    float glint;
    float glow;
};

// The bed through the water, and the light that the water itself scatters back.
vec3 light_from_within(Water point, vec3 sunlight) {
    vec4 seen = refracted_scene(point.position, point.screen_uv, point.normal, refraction);
    vec3 bed = position_at(point.screen_uv, min(seen.a, 1e6));
    float depth = clamp(point.position.y - bed.y, 0.04 * distance(point.position, bed), BOTTOMLESS);
    // Light goes down along the refracted sun and comes up along the refracted view.
    float path = depth * (1.0 / sun_under_water().y - 1.0 / refract(-point.to_eye, UP, 1.0 / WATER_INDEX).y);

    vec3 body = SCATTERING * to_linear(depth_color(point.depth + depth - min(depth, point.depth))) * daylight(mix(light.sun_color, sunlight, 0.6));
    vec3 through = seen.a < NOTHING ? seen.rgb * caustics(bed, depth) * exp(-water.absorption * path) : vec3(0.0);
    return mix(body, through, exp(-water.turbidity * path));
}

// Sunlight that has crossed the thin top of a wave towards the eye.
vec3 crest_glow(Water point, vec3 sunlight) {
    float backlit = pow(saturate(0.5 - 0.5 * dot(normalize_or(point.to_eye * vec3(1.0, 0.0, 1.0), UP), light.sun_direction)), 4.0);
    float facing = saturate(0.15 + 3.0 * dot(point.normal.xz, point.to_eye.xz));
    float thinness = square(ramp(-0.35, 0.8, point.height)) * saturate(2.0 * waves.swing);
    return 0.5 * glow * (0.12 + backlit) * facing * thinness * sunlight * to_linear(water.shallow) * vec3(1.0, 0.9, 0.62);
}

// How much foam there is: a line at contacts, bands that run up the shore, and streaks on sharp crests.
float foam_cover(Water point) {
    float shore = foam_distance > 0.0 ? point.shore_depth / foam_distance : BOTTOMLESS;
    float wash = fract(0.75 * shore + turns(0.13) + 0.55 * point.noise);
    float bands = ramp(0.0, 0.06, wash) * square(1.0 - wash) * ramp(FOAM_END, 0.3, shore);
    float contact = max(ramp(0.3, 0.0, shore), 0.42 * point.foam * ramp(1.4, 0.2, shore));
    float amount = max(max(contact, 0.7 * bands), point.churn * (0.35 + point.noise));
    return max(lace(point.drifting, point.noise, saturate(amount)), point.flecks);
}

vec3 from_above(Water point) {
    vec3 sunlight = sunlight_at(point.position, UP, 2.0);
    float roughness = sqrt(point.lost_slope);
    // Of slopes too fine to see, those that lean towards the eye hide the rest.
    vec3 normal = normalize(point.normal + 0.9 * roughness * (1.0 - point.to_eye.y) * point.to_eye);
    normal = normalize(normal + max(0.03 - dot(normal, point.to_eye), 0.0) * point.to_eye);

    vec3 mirrored = reflect(-point.to_eye, normal);
    mirrored.y = abs(mirrored.y);
    // A reflected object keeps its shape better than the sky needs to.
    vec3 calmer = reflect(-point.to_eye, normalize(point.normal + UP));
    vec4 object = reflected_scene(point.position, vec3(calmer.x, abs(calmer.y), calmer.z));
    vec3 reflected = object.a < NOTHING ? object.rgb : sky(mirrored, saturate(0.08 + 3.0 * roughness));

    vec3 color = light_from_within(point, sunlight) + crest_glow(point, sunlight);
    // The last millimetres fade in, so that there is no hard line on the sand.
    float wetness = ramp(0.0, 0.02, point.depth);
    color = mix(color, reflected, wetness * fresnel_schlick(HEAD_ON_REFLECTANCE, dot(normal, point.to_eye)));
    float width = sqrt(square(LEAST_GLINT_WIDTH) + 0.6 * point.lost_slope);
    float sun_reflectance = fresnel_schlick(HEAD_ON_REFLECTANCE, dot(point.to_eye, normalize_or(point.to_eye + light.sun_direction, UP)));
    color += wetness * glint * sunlight * min(sun_reflectance * highlight(point.normal, point.to_eye, light.sun_direction, width), 40.0);

    vec3 lit_foam = foam_color * (ambient_light(UP) + sunlight * saturate(0.3 + 0.7 * dot(point.wave_normal, light.sun_direction)));
    return through_haze(mix(color, lit_foam, wetness * foam_cover(point)), point.position);
}

// The world above squeezed into Snell's window, and a mirror beyond it.
vec3 from_below(Water point) {
    vec3 normal = -normalize(point.normal + 0.5 * point.wave_normal), direction = -point.to_eye;
    vec3 mirrored = reflect(direction, normal), fog = fog_color(mirrored, 0.0);
    vec4 bed = reflected_scene(point.position, vec3(mirrored.x, -abs(mirrored.y), mirrored.z));
    vec3 reflected = bed.a < NOTHING ? through_water(bed.rgb * exp(water.absorption * bed.a * min(mirrored.y, 0.0)), fog, bed.a) : fog;

    vec3 escaped = normalize_or(refract(direction, normal, WATER_INDEX), direction);
    vec3 above = 1.5 * sky(escaped, 0.1) + glint * light.sun_color * 30.0 * exp(-400.0 * length_squared(escaped - light.sun_direction));
    vec4 object = captured_color(point.screen_uv + 0.03 * refraction * normal.xz);
    if (object.a < NOTHING_HALF && object.a > depth_of(point.position)) above = object.rgb;

    // Slopes finer than a pixel soften the window's edge.
    float cosine = dot(normal, point.to_eye), blur = 0.012 + sqrt(point.lost_slope);
    float reflectance = 0.0;
    for (int tap = -2; tap <= 2; tap++) reflectance += 0.2 * fresnel_dielectric(WATER_INDEX, saturate(cosine + 0.5 * float(tap) * blur));
    return mix(mix(above, reflected, reflectance), 0.4 * foam_color * daylight(light.sun_color), 0.6 * foam_cover(point));
}

vec3 style(Water point) { return point.from_below ? from_below(point) : from_above(point); }
