// The one sky that gives the backdrop, reflections, ambient light and haze.

#ifndef FRAME_SKY
#define FRAME_SKY

#include "frame/view.glsl"

const float SUN_RADIUS = 0.011;        // radians; twice the real sun's, so that it reads in a wide shot
const float SUN_BRIGHTNESS = 90.0;
const float CLOUD_SCALE = 0.085;       // noise tiles for each unit of the cloud layer's height

// The panorama, blurred over an angle. Its middle is towards -z.
vec3 sky_from_image(vec3 direction, float angle) {
    vec2 size = vec2(textureSize(sky_image, 0));
    float texels = max(angle * size.x / TAU, 1.0), margin = min(texels / size.y, 0.5);
    float bearing = atan(direction.x, 1e-20 - direction.z), from_zenith = acos(clamp(direction.y, -1.0, 1.0));
    vec2 uv = vec2(0.5 + bearing / TAU + light.sky_turn, clamp(from_zenith / PI, margin, 1.0 - margin));
    return textureLod(sampler2D(sky_image, linear_repeat), uv, log2(texels)).rgb;
}

// The panorama's light on a matt surface, from nine spherical harmonics (Ramamoorthi and Hanrahan 2001).
vec3 ambient_from_image(vec3 n) {
    vec4 sum = light.sky_harmonics[0] + n.x * light.sky_harmonics[1] + n.y * light.sky_harmonics[2] + n.z * light.sky_harmonics[3];
    sum += n.x * n.y * light.sky_harmonics[4] + n.y * n.z * light.sky_harmonics[5] + n.z * n.x * light.sky_harmonics[6];
    return max((sum + (3.0 * n.y * n.y - 1.0) * light.sky_harmonics[7] + (n.x * n.x - n.z * n.z) * light.sky_harmonics[8]).rgb, 0.0);
}

// The clear sky, with the sun's glow but not its disc.
vec3 sky_gradient(vec3 direction) {
    if (light.plain_sky) return light.horizon;
    if (HAS_SKY_IMAGE) return sky_from_image(direction, 0.1);
    float height = max(direction.y, 0.0);
    float thickness = 0.62 * exp(-4.2 * height) + 0.38 * exp(-22.0 * height);
    // Squaring the mix of roots keeps the middle of the gradient saturated.
    vec3 root = mix(sqrt(light.zenith), sqrt(light.horizon), thickness);
    float from_sun = 1.0 - dot(direction, light.sun_direction);
    float glow = (0.05 + 0.3 * thickness) * exp(-5.0 * from_sun) + 0.22 * exp(-70.0 * from_sun) + 0.9 * exp(-1100.0 * from_sun);
    return root * root + glow * light.sun_color;
}

// Light in rgb and opacity in alpha.
vec4 cloud_layer(vec3 direction, vec3 clear_sky, float blur) {
    vec2 uv = CLOUD_SCALE * direction.xz / (direction.y + 0.14) + light.cloud_offset;
    float level = 7.0 * blur;
    vec4 broad = noise_at(uv, level);
    vec4 fine = noise_at(4.0 * uv + 0.04 * broad.wx, level + 0.5);
    float wisps = noise_at(13.0 * uv.yx, level + 1.5).w;
    float density = broad.x + 0.3 * fine.x + 0.09 * wisps + 1.5 * light.clouds - 0.72;

    // A cloud is bright where it thins towards the sun, and grey where it is deep.
    vec2 sunwards = light.sun_direction.xz - direction.xz;
    float ahead = noise_at(uv + 0.02 * sunwards / (length(sunwards) + 0.2), level + 1.0).x;
    float lit = saturate(0.66 + 1.1 * (broad.x - ahead) - 0.75 * max(density - 0.12, 0.0) - 0.25 * fine.x);
    float silver = 1.0 + 1.6 * exp(-9.0 * (1.0 - dot(direction, light.sun_direction)));
    vec3 shade = 0.66 * light.horizon + 0.3 * light.zenith;
    vec3 color = mix(clear_sky, shade + 0.62 * lit * lit * silver * light.sun_color, ramp(-0.02, 0.16, direction.y));
    return vec4(color, ramp(0.0, 0.42 + blur, density) * min(8.0 * light.clouds, 0.96));
}

// The sky in a unit direction, without the sun's disc, which a surface adds as a highlight.
// `blur` runs from 0 for a mirror to 1.
vec3 sky(vec3 direction, float blur) {
    if (HAS_SKY_IMAGE) return sky_from_image(direction, 0.35 * blur);
    vec3 clear_sky = sky_gradient(direction);
    if (light.plain_sky || light.clouds <= 0.0 || direction.y <= 0.0) return clear_sky;
    vec4 cloud = cloud_layer(direction, clear_sky, blur);
    return mix(clear_sky, cloud.rgb, cloud.a);
}

vec3 sun_disc(vec3 direction) {
    if (light.plain_sky) return vec3(0.0);
    float disc = ramp(1.1 * SUN_RADIUS, 0.8 * SUN_RADIUS, distance(direction, light.sun_direction));
    return SUN_BRIGHTNESS * disc * ramp(-0.002, 0.002, direction.y) * light.sun_color;
}

// The light that a white matt surface gets from the sky, and from the ground that the sun and sky light.
vec3 ambient_light(vec3 normal) {
#ifdef ENGINE
    // The level of an engine's panorama that is 8 texels wide holds this light.
    vec3 from_image = HAS_SKY_IMAGE ? sky_from_image(normal, TAU / 8.0) : vec3(0.0);
    return from_image + mix(light.ambient_below, light.ambient_above, 0.5 + 0.5 * normal.y);
#else
    if (light.plain_sky) return light.horizon;
    if (HAS_SKY_IMAGE) return ambient_from_image(normal);
    vec3 above = mix(light.zenith, light.horizon, 0.26 + 0.25 * light.clouds);
    vec3 below = 0.3 * above + 0.2 * max(light.sun_direction.y, 0.0) * light.sun_color;
    return mix(below, above, 0.5 + 0.5 * normal.y);
#endif
}

// What reaches the eye from a surface, through the air between.
vec3 through_haze(vec3 radiance, vec3 position) {
    float clear = exp(-light.haze * distance(position, view.eye));
    return mix(sky_gradient(-towards_eye(position)), radiance, clear);
}

#endif
