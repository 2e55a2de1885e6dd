//! The cubic B-spline.

use glam::Vec4;

/// The cubic B-spline's weights for four samples, at a share of the way between the middle two, and their slopes.
pub fn spline(t: f32) -> [Vec4; 2] {
    let [a, b, c, d] =
        [[1.0, 4.0, 1.0, 0.0], [-3.0, 0.0, 3.0, 0.0], [3.0, -6.0, 3.0, 0.0], [-1.0, 3.0, -3.0, 1.0]].map(Vec4::from);
    [(a + t * (b + t * (c + t * d))) / 6.0, (b + t * (2.0 * c + 3.0 * t * d)) / 6.0]
}
