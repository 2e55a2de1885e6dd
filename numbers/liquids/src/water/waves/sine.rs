//! A sine, a cosine and a rounding with no branch or call, since the library's are the largest cost of a surface query.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

/// Adding this and taking it away again rounds to a whole number.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

/// The Taylor coefficients of `sin(x) / x` and `cos(x)`, in powers of `x²`.
const SERIES: [DVec2; 8] = {
    let (mut series, mut power) = ([DVec2::ONE; 8], 1);
    while power < series.len() {
        let (before, n) = (series[power - 1], 2.0 * power as f64);
        series[power] = DVec2::new(-before.x / (n * (n + 1.0)), -before.y / (n * (n - 1.0)));
        power += 1;
    }
    series
};

/// The same angle within half a turn of zero, in turns.
pub fn turns_of(angle: f64) -> f64 {
    let turns = angle * TAU.recip();
    turns - (turns + ROUNDER - ROUNDER)
}

/// Within 10⁻⁹, beyond the rounding of the angle itself.
pub fn sin_cos(angle: f64) -> (f64, f64) {
    let half_angle = PI * turns_of(angle);
    // Estrin's scheme, whose products do not wait for one another.
    let (x2, [a, b, c, d, e, f, g, h]) = (half_angle * half_angle, SERIES);
    let x4 = x2 * x2;
    let sums = (a + b * x2 + (c + d * x2) * x4) + (e + f * x2 + (g + h * x2) * x4) * (x4 * x4);
    let (sine, cosine) = (half_angle * sums.x, sums.y);
    (2.0 * sine * cosine, 1.0 - 2.0 * sine * sine)
}

#[test]
fn it_agrees_with_the_library() {
    for angle in (-20_000..20_000).flat_map(|step| [0.001, 31.7].map(|stride| stride * f64::from(step))) {
        assert!(DVec2::from(sin_cos(angle)).abs_diff_eq(angle.sin_cos().into(), 1e-9), "at {angle}");
    }
}
