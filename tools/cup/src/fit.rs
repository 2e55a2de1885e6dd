//! A smooth wall through points of a pencil line: a penalised cubic spline that gives strays little weight.

use std::f64::consts::PI;
use std::ops::Range;

use glam::IVec2;
use nalgebra::{DMatrix, DVector};

use crate::grid::quantile;

const SEGMENTS: usize = 20;
/// The cost of bending, against that of missing a point.
const STIFFNESS: f64 = 0.05;
/// The miss at which a point has half its weight, round by round, as a share of the wall's height.
const TOLERANCES: [f64; 5] = [0.2, 0.08, 0.04, 0.02, 0.02];

pub struct Wall {
    rows: Range<i32>,
    weights: DVector<f64>,
    /// The miss, in pixels, that two thirds of the points are within.
    pub roughness: f64,
}

impl Wall {
    pub fn fit(points: &[IVec2], rows: Range<i32>) -> Option<Self> {
        let basis = DMatrix::from_fn(points.len(), SEGMENTS + 3, |point, knot| spline(&rows, points[point].y, knot));
        let xs = DVector::from_iterator(points.len(), points.iter().map(|point| f64::from(point.x)));
        let bend = DMatrix::from_fn(SEGMENTS + 1, SEGMENTS + 3, |row, knot| match knot.wrapping_sub(row) {
            0 | 2 => 1.0,
            1 => -2.0,
            _ => 0.0,
        });
        let penalty = STIFFNESS * bend.tr_mul(&bend);

        let (mut weights, mut misses) = (DVector::zeros(0), DVector::<f64>::zeros(points.len()));
        for tolerance in TOLERANCES.map(|share| share * rows.len() as f64) {
            let trust = |point: usize| (1.0 + (misses[point] / tolerance).powi(2)).recip();
            let trusted = basis.map_with_location(|point, _, value| value * trust(point));
            weights = (trusted.tr_mul(&basis) + &penalty).cholesky()?.solve(&trusted.tr_mul(&xs));
            misses = &basis * &weights - &xs;
        }
        Some(Self { rows, weights, roughness: quantile(misses.iter().map(|miss| miss.abs() as f32), 0.67).into() })
    }

    pub fn x_at(&self, y: i32) -> f64 {
        self.weights.iter().enumerate().map(|(knot, weight)| weight * spline(&self.rows, y, knot)).sum()
    }
}

/// One cubic B-spline. The knots are even in the angle whose cosine is the height, in which a round end is smooth.
fn spline(rows: &Range<i32>, y: i32, knot: usize) -> f64 {
    let depth = (f64::from(y - rows.start) + 0.5) / rows.len() as f64;
    let distance = (SEGMENTS as f64 * (1.0 - 2.0 * depth).acos() / PI + 1.0 - knot as f64).abs();
    ((2.0 - distance).max(0.0).powi(3) - 4.0 * (1.0 - distance).max(0.0).powi(3)) / 6.0
}
