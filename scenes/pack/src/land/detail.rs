//! Which squares of a land are worth dividing, within its number of triangles. It does not depend on the view, so
//! nothing pops, and the camera, rays, waves and bodies all meet one surface.

use glam::IVec2;
use meniscus_props::Heights;

/// Dividing a square adds three, each of about five triangles.
const TRIANGLES_PER_DIVISION: usize = 15;
/// A wrong height counts so many times at the shore, where it moves the water's edge, and so many deep under it.
const AT_SHORE: f32 = 4.0;
const IN_THE_DEEP: f32 = 0.2;
/// Over the range of its heights: the reach of the shore, and the least error that matters.
const SHORE_BAND: f32 = 0.03;
const NEGLIGIBLE: f32 = 2e-5;
/// Errors are counted in bins of a float's leading bits.
const BIN_SHIFT: u32 = 18;

pub struct Detail {
    /// For squares of 2, 4, 8 and more cells: the greatest error that dividing it, or any within it, would mend.
    errors: Vec<Heights>,
    /// A greater error is mended.
    pub tolerance: f32,
}

impl Detail {
    pub fn new(heights: &Heights, shore: Option<f32>, triangles: u32) -> Self {
        let [least, most] =
            [f32::min, f32::max].map(|pick| heights.values.iter().copied().fold(heights.values[0], pick));
        let weight = |height: f32| {
            let rise = shore.map_or(f32::MAX, |shore| (height - shore) / (SHORE_BAND * (most - least) + 1e-9));
            let away = if rise < 0.0 { IN_THE_DEEP } else { 1.0 };
            away + (AT_SHORE - away) / (1.0 + rise * rise)
        };
        let (mut errors, cells) = (Vec::<Heights>::new(), heights.size - 1);
        for side in (1..).map(|level| 1 << level).take_while(|side| side / 2 < cells.max_element()) {
            let error = |square: IVec2| {
                let at = |x, y| heights.at(side * square + IVec2::new(x, y) * side / 4);
                let parts = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|part| 2 * square + IVec2::from(part));
                let within = errors.last().map_or([0.0; 4], |finer| parts.map(|part| finer.at(part)));
                within.into_iter().fold(weight(at(2, 2)) * fan_error(at, side > 2), f32::max)
            };
            errors.push(Heights::from_fn((cells + side - 1) / side, error));
        }

        let mut counts = vec![0; (u32::MAX >> BIN_SHIFT) as usize + 1];
        errors
            .iter()
            .flat_map(|level| &level.values)
            .for_each(|error| counts[(error.to_bits() >> BIN_SHIFT) as usize] += 1);
        let mut left = triangles as usize / TRIANGLES_PER_DIVISION;
        let too_many = counts.iter().rposition(|count| left.checked_sub(*count).map(|rest| left = rest).is_none());
        let tolerance = too_many.map_or(0.0, |bin| f32::from_bits((bin as u32 + 1) << BIN_SHIFT));
        Self { errors, tolerance: tolerance.max(NEGLIGIBLE * (most - least)) }
    }

    /// `corner` and `side` are in cells.
    pub fn divides(&self, corner: IVec2, side: i32) -> bool {
        side > 1 && self.errors[side.ilog2() as usize - 1].at(corner / side) > self.tolerance
    }
}

/// How far four triangles round a square's middle miss the heights at the middles of its sides, and perhaps of its
/// `quarters`. `at` takes quarters of its side.
pub fn fan_error(at: impl Fn(i32, i32) -> f32, quarters: bool) -> f32 {
    let (corners, middle) = ([[0, 0], [4, 0], [4, 4], [0, 4]].map(|[x, y]| (x, y, at(x, y))), at(2, 2));
    let error = |index: usize| {
        let ((x, y, own), (next_x, next_y, next)) = (corners[index], corners[(index + 1) % 4]);
        let on_side = (at((x + next_x) / 2, (y + next_y) / 2) - own.midpoint(next)).abs();
        if quarters { on_side.max((at(x / 2 + 1, y / 2 + 1) - own.midpoint(middle)).abs()) } else { on_side }
    };
    (0..4).map(error).fold(0.0, f32::max)
}
