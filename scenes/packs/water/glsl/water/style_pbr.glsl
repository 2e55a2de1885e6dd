// Realistic water, from above and from below.
//
// From above, with F as Schlick's approximation (1994) of Fresnel's reflectance:
//
//     light = (1 - F) (light from within + crest glow) + F reflection + the sun's GGX glint, under foam and haze
//
// Constants with a source are physical. The rest are artistic, and set by eye.

#include "frame/optics.glsl"
#include "water/lookups.glsl"
#include "water/sample.glsl"
#ifdef SPECTRUM
#include "sea/glitter.glsl"
#endif

// ((n - 1) / (n + 1))^2 for water.
const float HEAD_ON_REFLECTANCE = 0.02;
// The GGX roughness of the smoothest water: about the sun's own angular width.
const float LEAST_GGX_ROUGHNESS = 0.008;
// The share of the slope variance too fine for a pixel that widens the glint (after Bruneton et al. 2010).
const float LOST_SLOPE_IN_GLINT = 0.6;
// How much that blurs the sky. A spectrum's slopes are true, and ripples' are set by eye.
#ifdef SPECTRUM
const float SKY_BLUR = 6.0;
#else
const float SKY_BLUR = 3.0;
#endif
// In suns. A brighter glint would flicker.
const float BRIGHTEST_GLINT = 40.0;
// The share of daylight that deep water of the brightest colour scatters back.
const float SCATTERING = 0.42;
// How much a shadow dims that light, which has come in from all round.
const float SHADOW_IN_BODY = 0.6;
// In metres. The last of the depth fades in, so that there is no hard line on the sand.
const float FILM_DEPTH = 0.02;
// The least cosine between the normal and the way to the eye.
const float LEAST_FACING = 0.03;
// Light through a crest loses blue to what floats in it.
const vec3 CREST_TINT = vec3(1.0, 0.9, 0.62);
// The share of sunlight that a cloud of bubbles under the surface sends back.
const float BUBBLE_LIGHT = 0.2;
// How many times a second a band of foam runs up the shore.
const float WASH_FREQUENCY = 0.13;
// From below: the sky's gain, and the brightness and tightness of the sun's Gaussian.
const float WINDOW_GAIN = 1.5;
const float WINDOW_SUN = 30.0;
const float WINDOW_SUN_TIGHTNESS = 400.0;

layout(set = 1, binding = 12) uniform Realism {
    float refraction;
    float glint;
    float glow;
};

// Whether the water reaches all the way to a bed, `depth` of it being wet.
bool is_bed_wet(Water point, vec3 bed, float depth) {
#ifdef VOLUME
    return is_wetted(point.position, bed, waves.swing);
#else
    return depth < point.most_depth || point.most_depth == BOTTOMLESS;
#endif
}

// The thing at `uv` through the water, and the light that the water itself scatters back. Both follow Beer and Lambert's law.
vec3 under_surface(Water point, vec2 uv, vec3 radiance, float seen_depth, vec3 sunlight) {
    vec3 bed = position_at(uv, min(seen_depth, 1e6));
    float depth = wet_depth(point, bed);
    bool is_sunken = is_bed_wet(point, bed, depth);
    // Light goes down along the refracted sun and comes up along the refracted view.
    vec3 refracted_view = refract(-point.to_eye, UP, 1.0 / WATER_INDEX);
    float path = depth * ((is_sunken ? 1.0 / sun_under_water().y : 0.0) - 1.0 / refracted_view.y);
    // A ray into a breaker's face runs level, and misses any bed but that of the swash.
    path += min(2.0 * square(depth), 12.0) * point.thinness;

    vec3 tint = to_linear(depth_color(max(point.depth, depth)));
    vec3 body = SCATTERING * tint * daylight(mix(light.sun_color, sunlight, SHADOW_IN_BODY));
    if (is_sunken) radiance *= seen_depth < NOTHING ? caustics(bed, depth) : vec3(0.0);
    return mix(body, radiance * exp(-water.absorption * path), exp(-water.turbidity * path));
}

vec3 light_from_within(Water point, vec3 sunlight) {
    vec2 uv = refracted_uv(point.position, point.screen_uv, point.normal, refraction);
    vec3 within = under_surface(point, uv, captured_opaque(uv).rgb, captured_depth(uv), sunlight);
    Translucent front = captured_translucent(uv, depth_of(point.position));
    return front.opacity > 0.0 ? mix(within, under_surface(point, uv, front.color, front.depth, sunlight), front.opacity) : within;
}

// Sunlight that has crossed the thin top of a wave towards the eye: most against the sun, on a high face that leans
// towards the eye.
float crest_light(Water point) {
    vec3 level_to_eye = normalize_or(point.to_eye * vec3(1.0, 0.0, 1.0), UP);
    float backlit = pow(saturate(0.5 - 0.5 * dot(level_to_eye, light.sun_direction)), 4.0);
    float facing = saturate(0.15 + 3.0 * dot(point.normal.xz, point.to_eye.xz));
#ifdef SPECTRUM
    float thinness = ramp(-0.2, 1.0, point.height) * square(point.pinch) * saturate(2.0 * waves.swing) * (1.0 - point.swash);
#else
    float thinness = square(ramp(-0.35, 0.8, point.height)) * saturate(2.0 * waves.swing);
#endif
    return 0.5 * (0.12 + backlit) * facing * thinness + (0.25 + 0.5 * backlit) * square(point.thinness) + BUBBLE_LIGHT * square(point.bubbles);
}

vec3 crest_glow(Water point, vec3 sunlight) { return glow * crest_light(point) * sunlight * to_linear(water.shallow) * CREST_TINT; }

// How much foam there is: a line at contacts, bands that run up the shore, and streaks on sharp crests.
float foam_cover(Water point) {
    // In foam distances.
    float shore = foam_distance > 0.0 ? point.shore_depth / foam_distance : BOTTOMLESS;
    // A sawtooth over depth and time: each band has a sharp front, and thins out behind.
    float wash = fract(0.75 * shore + turns(WASH_FREQUENCY) + 0.55 * point.noise);
    float bands = ramp(0.0, 0.06, wash) * square(1.0 - wash) * ramp(FOAM_END, 0.3, shore);
    float contact = max(ramp(0.3, 0.0, shore), 0.42 * point.foam * ramp(1.4, 0.2, shore));
    float streaks = point.churn * (0.35 + point.noise);
#ifdef RIVER
    // Lace cannot hold together in a fall.
    streaks *= ramp(0.8, 0.45, point.churn);
#endif
    float amount = saturate(max(max(contact, 0.7 * bands) * (1.0 - point.swash), streaks));
    return max(lace(point.drifting, point.footprint, point.noise, amount), max(point.flecks, point.whitewater));
}

// The mean normal of what the eye sees. Of slopes too fine for the pixel, those that lean towards it hide the rest.
vec3 visible_normal(Water point, float rms_slope) {
#ifdef SPECTRUM
    // For Gaussian slopes the lean is their variance times a tangent, and at most 1.25 deviations.
    float lean = 0.5 * square(rms_slope) / (length(vec2(max(dot(point.normal, point.to_eye), 0.0), 0.57 * rms_slope)) + 1e-6);
#else
    float lean = 0.9 * rms_slope * (1.0 - point.to_eye.y);
#endif
    vec3 normal = normalize(point.normal + lean * point.to_eye);
    return normalize(normal + max(LEAST_FACING - dot(normal, point.to_eye), 0.0) * point.to_eye);
}

// What lies in the mirror, or else the sky, blurred by the lost slopes. A ray that would go down is folded back up.
vec3 reflected_light(Water point, vec3 normal, float rms_slope) {
    vec3 mirrored = reflect(-point.to_eye, normal);
    mirrored.y = abs(mirrored.y);
    // A reflected object keeps its shape better than the sky needs to, so it sees half the slope.
    vec3 calmer = reflect(-point.to_eye, normalize(point.normal + UP));
    vec4 mirror = reflected_scene(point.position, vec3(calmer.x, abs(calmer.y), calmer.z));
    return mirror.a < NOTHING ? mirror.rgb : sky(mirrored, saturate(0.08 + SKY_BLUR * rms_slope));
}

// The sun's reflection, in suns.
float sun_glint(Water point) {
#ifdef SPECTRUM
    vec2 ground = point.drifting - water.drift_origin + water.ground_origin;
    return min(sparkling(mean_glitter(point.normal, point.to_eye, point.lost_slope), ground, point.footprint), BRIGHTEST_GLINT);
#else
    float ggx_roughness = sqrt(square(LEAST_GGX_ROUGHNESS) + LOST_SLOPE_IN_GLINT * point.lost_slope);
    vec3 halfway = normalize_or(point.to_eye + light.sun_direction, UP);
    float reflectance = fresnel_schlick(HEAD_ON_REFLECTANCE, dot(point.to_eye, halfway));
    return min(reflectance * ggx_specular(point.normal, point.to_eye, light.sun_direction, ggx_roughness), BRIGHTEST_GLINT);
#endif
}

vec3 from_above(Water point) {
    vec3 sunlight = sunlight_at(point.position, UP, 2.0);
    float rms_slope = sqrt(point.lost_slope), wetness = ramp(0.0, FILM_DEPTH, point.depth);
    vec3 normal = visible_normal(point, rms_slope);
    float reflectance = wetness * fresnel_schlick(HEAD_ON_REFLECTANCE, dot(normal, point.to_eye));

    vec3 color = light_from_within(point, sunlight) + crest_glow(point, sunlight);
    color = mix(color, reflected_light(point, normal, rms_slope), reflectance);
    color += wetness * glint * sunlight * sun_glint(point);

    // Foam is matt, and light wraps round it.
    float foam_sun = saturate(0.3 + 0.7 * dot(point.wave_normal, light.sun_direction));
    vec3 lit_foam = among_bubbles(point.foam_shade) * foam_color * (ambient_light(UP) + sunlight * foam_sun);
    return through_haze(mix(color, lit_foam, wetness * foam_cover(point)), point.position);
}

// From below: the bed in the mirror, dimmed on the sun's way down to it and on its own way back, or else the fog.
vec3 mirrored_depths(Water point, vec3 mirrored) {
    vec3 fog = fog_color(mirrored, 0.0);
    vec4 bed = reflected_scene(point.position, vec3(mirrored.x, -abs(mirrored.y), mirrored.z));
    return bed.a < NOTHING ? through_water(bed.rgb * exp(water.absorption * bed.a * min(mirrored.y, 0.0)), fog, bed.a) : fog;
}

// From below: what a ray that escapes by Snell's law finds. Things in the air are taken from the capture.
vec3 through_window(Water point, vec3 normal) {
    vec3 escaped = normalize_or(refract(-point.to_eye, normal, WATER_INDEX), -point.to_eye);
    float sun = exp(-WINDOW_SUN_TIGHTNESS * length_squared(escaped - light.sun_direction));
    vec3 heavens = WINDOW_GAIN * sky(escaped, 0.1) + glint * light.sun_color * WINDOW_SUN * sun;
    vec2 uv = point.screen_uv + 0.03 * refraction * normal.xz;
    vec4 thing = captured_opaque(uv);
    Translucent front = captured_translucent(uv, depth_of(point.position));
    return mix(thing.a < NOTHING_HALF && thing.a > depth_of(point.position) ? thing.rgb : heavens, front.color, front.opacity);
}

// The world above squeezed into Snell's window, and total internal reflection beyond it.
vec3 from_below(Water point) {
    vec3 normal = -normalize(point.normal + 0.5 * point.wave_normal);
    // Slopes finer than a pixel soften the window's edge, so the exact reflectance is averaged over five angles.
    float cosine = dot(normal, point.to_eye), blur = 0.012 + sqrt(point.lost_slope);
    float reflectance = 0.0;
    for (int tap = -2; tap <= 2; tap++) reflectance += 0.2 * fresnel_dielectric(WATER_INDEX, saturate(cosine + 0.5 * float(tap) * blur));
    vec3 color = mix(through_window(point, normal), mirrored_depths(point, reflect(-point.to_eye, normal)), reflectance);
    return mix(color, 0.4 * foam_color * daylight(light.sun_color), 0.6 * foam_cover(point));
}

vec3 style(Water point) { return point.from_below ? from_below(point) : from_above(point); }
