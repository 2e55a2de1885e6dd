//! The waves that moving bodies have raised, which one pack steps and another draws.

use glam::{DVec2, DVec3, Vec4};
use meniscus_numbers::spline;

use crate::clock::{State, decode, encode};

/// A square of water that follows its bodies.
#[derive(Clone, Default)]
pub struct Wash {
    /// The cells across it.
    pub side: usize,
    /// In metres.
    pub cell_size: f64,
    /// In whole cells from the world's origin, so that moving the square never blurs it.
    pub corner: DVec2,
    /// Row by row along x: the height, foam from 0 to 1, how fast a hull last threw water aside, and the height a quarter
    /// of each wave's period ago.
    pub cells: Vec<Vec4>,
    /// How long ago each cell's splash began, in seconds.
    pub ages: Vec<f32>,
    /// How deep hulls lay in each cell at the last step. It is empty before the first.
    pub draughts: Vec<f32>,
}

impl Wash {
    /// Still water.
    pub fn new(width: f64, side: usize) -> Self {
        Self {
            side,
            cell_size: width / side as f64,
            corner: DVec2::ZERO,
            cells: vec![Vec4::ZERO; side * side],
            ages: vec![0.0; side * side],
            draughts: Vec::new(),
        }
    }

    /// The sixteen cells round a place, each with its weight and that weight's slope. There are none near the edge.
    pub fn taps(&self, place: DVec2) -> impl Iterator<Item = (usize, DVec3)> + use<> {
        let (point, side) = (place / self.cell_size - self.corner - 0.5, self.side);
        let (first, within) = (point.floor() - 1.0, (point - point.floor()).as_vec2());
        let is_inside = first.min_element() >= 0.0 && first.max_element() + 4.0 <= side as f64;
        let ([across, across_slope], [down, down_slope], per_metre) =
            (spline(within.x), spline(within.y), self.cell_size.recip());
        (0..if is_inside { 16 } else { 0 }).map(move |tap| (tap % 4, tap / 4)).map(move |(x, y)| {
            let weights = [across[x] * down[y], across_slope[x] * down[y], across[x] * down_slope[y]].map(f64::from);
            (
                (first.y as usize + y) * side + first.x as usize + x,
                DVec3::from(weights) * DVec3::new(1.0, per_metre, per_metre),
            )
        })
    }

    /// The height at a place, and its slope along x and z.
    pub fn at(&self, place: DVec2) -> DVec3 {
        self.taps(place).map(|(cell, weights)| weights * f64::from(self.cells[cell].x)).sum()
    }
}

impl State for Wash {
    fn bytes(&self) -> u64 {
        24 * self.cells.len() as u64
    }

    fn save(&self) -> Option<Vec<u8>> {
        encode(&(self.corner, &self.cells, &self.ages, &self.draughts))
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        decode(saved).map(|saved| (self.corner, self.cells, self.ages, self.draughts) = saved)
    }
}
