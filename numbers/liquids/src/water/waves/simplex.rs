//! The twin of `noise/simplex2.glsl`.

use glam::{DVec2, DVec3, IVec2};
use meniscus_geometry::noise::hash;

const SKEW: f64 = 0.366_025_403_784_438_6;
const UNSKEW: f64 = 0.211_324_865_405_187_1;
const PERIOD: f64 = 256.0;

/// Where a point lies in the noise's lattice, within one period.
pub fn lattice_offset(point: DVec2) -> DVec2 {
    (point + SKEW * point.element_sum()).rem_euclid(DVec2::splat(PERIOD))
}

/// The value, from -1 to 1, and its gradient.
pub fn simplex(point: DVec2) -> DVec3 {
    let skewed = point + SKEW * point.element_sum();
    let (cell, within) = (skewed.floor(), skewed - skewed.floor());
    let middle = if within.x > within.y { DVec2::X } else { DVec2::Y };
    let corner = |step: DVec2| {
        let lattice = IVec2::from_array((cell + step).to_array().map(|part| (part as i64 & 255) as i32));
        let bits = hash((lattice.x | lattice.y << 8) as u32);
        let gradient = DVec2::new((bits & 1023).into(), (bits >> 10 & 1023).into()) / 511.5 - 1.0;
        let offset = within - step - UNSKEW * (within - step).element_sum();
        let (falloff, along) = ((0.5 - offset.length_squared()).max(0.0), gradient.dot(offset));
        let slope = falloff * gradient - 8.0 * along * offset;
        falloff.powi(3) * DVec3::new(falloff * along, slope.x, slope.y)
    };
    70.0 * (corner(DVec2::ZERO) + corner(middle) + corner(DVec2::ONE))
}
