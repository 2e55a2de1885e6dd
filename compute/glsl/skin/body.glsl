// The skin's field, from two blurs of the particles. It is positive in the liquid. Lengths are in voxels.
//
// A blurred drop, strand or sheet is a Gaussian across, so the slope of its logarithm points to its middle and the
// curvature counts the ways in which it is thin. Its density then tells how thick it is. The field is that radius
// squared, less the square of the way to the middle, so a body may be thinner than a voxel. The fine blur sees drops
// and rims. The wide blur takes over wherever it sees a sheet or a face, which are flat.

#ifndef SKIN_BODY
#define SKIN_BODY

#include "frame/math.glsl"

// The field far from any liquid.
const float FAR_OUTSIDE = -12.0;
// A thin sheet's half thickness over its blurred density and the blur's deviation: the root of half of pi.
const float SHEET_RADIUS = 1.2533;
// A sheet that is stretched thinner than this radius keeps it, until it tears.
const float FILM_RADIUS = 0.25;
// A lone particle's fine density at 2.5 voxels, beyond which there is never liquid.
const float FAINTEST = 0.003;

// What one blur shows at a point.
struct Reading {
    float density;
    vec3 to_middle;   // the variance times the gradient of the density's logarithm
    mat3 thinness;    // and times its negated Hessian: 1 along an axis where the body is thin, 0 where it goes on
};

struct Body {
    vec3 to_middle;
    float radius_squared;
};

float trace_of(mat3 matrix) { return matrix[0].x + matrix[1].y + matrix[2].z; }
float squared_norm(mat3 matrix) { return length_squared(matrix[0]) + length_squared(matrix[1]) + length_squared(matrix[2]); }

// Midway between two bodies the density has no slope either, but it curves upwards.
float valley(float thin_axes) { return square(min(thin_axes, 0.0)); }

// The fine blur's variance is 1. The radius runs through those of a slab, a rod and a ball of the mass that is seen.
Body fine_body(Reading fine) {
    float thin_axes = trace_of(fine.thinness), axes = clamp(thin_axes, 1.0, 3.0), density = min(fine.density, 1.3);
    float radius = pow(SHEET_RADIUS * density * exp((axes - 1.0) * (0.37 + 0.09 * axes)), 1.0 / axes) * (1.0 + 0.55 * density);
    float film = square(FILM_RADIUS) * saturate(2.0 - thin_axes) * ramp(0.04, 0.14, density);
    // Between two drops, some axes are thin and one is a valley.
    float neck = 0.15 * max(squared_norm(fine.thinness) - thin_axes, 0.0);
    return Body(fine.to_middle, square(radius) + film - neck - 0.3 * valley(thin_axes) * ramp(0.5, 0.25, density));
}

// A slab of any thickness. Its `radius` is how far `to_middle` reaches at its face, where a deep one is half full.
Body wide_body(Reading wide, float variance, out float radius) {
    // Only the way across a sheet counts. Along it, clumps would dent it.
    const float KEPT = 0.01;
    vec3 across = (wide.thinness * (wide.thinness * wide.to_middle) + KEPT * wide.to_middle) / (squared_norm(wide.thinness) + KEPT);
    float full = wide.density, thickening = 1.0 + 1.2 * square(full) / (1.0 + square(full));
    // Levelling the density added this much to a thick body.
    float added = 0.28 * ramp(0.0, 0.38, full);
    // A sheet of loose particles is less thin than one of liquid, and would be drawn thicker than its mass.
    float compactness = clamp(trace_of(wide.thinness) / max(1.0 - 1.5 * square(full), 0.5), 0.3, 1.0);
    radius = (SHEET_RADIUS * sqrt(variance) * full * thickening - added) * sqrt(mix(1.0, compactness, ramp(0.45, 0.3, full)));
    float film = square(FILM_RADIUS) * ramp(0.3, 0.1, full);
    return Body(across, square(radius) + film - variance * valley(trace_of(wide.thinness)) * ramp(0.8, 0.5, full));
}

// How thin a body is along all axes but the thinnest. Under a drop near a pool, a valley along one axis cancels the
// other two in the trace. It shows instead in the eigenvalues' products in pairs, which then outgrow the trace.
float roundness_of(mat3 thinness) {
    float squares = squared_norm(thinness), others = trace_of(thinness) - sqrt(squares);
    float pairs = sqrt(max(0.5 * (square(squares) - squared_norm(thinness * thinness)), 0.0) / (squares + 1e-6));
    return max(abs(others), 1.3 * pairs - 0.55 * max(others, 0.0));
}

// The greatest eigenvalue, if the other two are equal.
float thinnest(mat3 thinness) {
    float mean = trace_of(thinness) / 3.0;
    return mean + sqrt(max(2.0 / 3.0 * squared_norm(thinness) - 2.0 * square(mean), 0.0));
}

// From 0 to 1: how far the wide blur is to be believed, at a point that it puts `height` outside the liquid.
float trust_in(Reading wide, float height, Reading fine) {
    // A thick body may be rounder, and still be smoothed.
    float roundness = roundness_of(wide.thinness);
    float is_flat = max(ramp(0.65, 0.3, roundness), ramp(0.95, 0.6, roundness) * ramp(0.3, 0.5, wide.density));
    float is_spray = ramp(0.06, 0.02, wide.density), is_aloft = ramp(1.6, 3.2, height);
    float is_bubble = ramp(0.35, 0.2, fine.density) * ramp(0.6, 0.75, wide.density);
    // It runs a drop together with a body nearby, into something that is thin along no axis. The fine blur then sees
    // a lump, and a gap.
    float peak = fine.density * exp(0.5 * min(length_squared(fine.to_middle), 4.0));
    float is_lump_or_gap = max(ramp(1.2, 2.0, peak / wide.density), ramp(0.7, 0.4, fine.density / wide.density));
    float is_two = is_lump_or_gap * ramp(0.68, 0.45, thinnest(wide.thinness)) * ramp(0.42, 0.3, wide.density);
    return is_flat * (1.0 - is_two) * (1.0 - is_spray) * (1.0 - is_aloft) * (1.0 - is_bubble);
}

// `particle_mass` is the voxels that one particle fills.
float field_from(Reading fine, Reading wide, float wide_variance, float particle_mass) {
    float radius;
    Body near = fine_body(fine), broad = wide_body(wide, wide_variance, radius);
    float trust = trust_in(wide, length(broad.to_middle) - radius, fine);
    // Mixing the two fields instead would tear a sheet that they place differently.
    float field = mix(near.radius_squared, broad.radius_squared, trust) - length_squared(mix(near.to_middle, broad.to_middle, trust));
    return max(field - 4.0 * ramp(FAINTEST * min(particle_mass, 1.0), 0.0, fine.density), FAR_OUTSIDE);
}

#endif
