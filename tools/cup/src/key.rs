//! Art whose cavity is painted green.

use glam::Vec3;
use image::RgbaImage;

use crate::grid::{self, Area, Grid};
use crate::{Cutout, cavity};

/// Pixels that are more transparent than this count as not there.
pub const FAINT: u8 = 60;
/// How many pixels from the key green spill is looked for.
const SPILL_REACH: i32 = 4;
/// The least share of its box that a cavity fills.
const SOLIDITY: f32 = 0.35;
/// The least share of the image's longer side that the cavity's has. Anything smaller is a green detail.
const PROMINENCE: f32 = 0.08;
/// The differences from an opaque background, in levels, at which a pixel starts to show and is opaque.
const BACKGROUND_TOLERANCE: [f32; 2] = [14.0, 70.0];

pub fn is_green([r, g, b, a]: [u8; 4]) -> bool {
    a > FAINT && g > 100 && g > r.saturating_add(25) && g > b.saturating_add(25)
}

pub fn cut_out(drawing: &RgbaImage) -> Option<Cutout> {
    let pixels = Grid::of(drawing);
    let (green, size) = (pixels.map(is_green), pixels.size);
    let mut hollows = green.clone();
    if 2 * grid::border(size).filter(|at| green[*at]).count() > grid::border(size).count() {
        // The whole cup stands before a green screen.
        hollows.take(grid::border(size), &grid::AROUND[..4]);
    }
    let cavity = cavity::gather(size, hollows.pieces(), |_, _| true)?;
    let extent = Area::around(cavity.pixels()).size().as_vec2();
    let is_solid = cavity.pixels().count() as f32 >= SOLIDITY * extent.element_product();
    if !is_solid || extent.max_element() < PROMINENCE * size.max_element() as f32 {
        return None;
    }

    let (near_green, background) = (green.grown(SPILL_REACH), background(&pixels, &green)?);
    let sprite = Grid::from_fn(size, |at| {
        let [r, g, b, a] = pixels[at];
        let [clear, opaque] = BACKGROUND_TOLERANCE;
        let shown = background.map_or(1.0, |it| (difference(pixels[at], it) - clear) / (opaque - clear));
        match (f32::from(a) * shown.clamp(0.0, 1.0)) as u8 {
            a if a == 0 || green[at] => [0; 4],
            a => [r, if near_green[at] { g.min(r.max(b)) } else { g }, b, a],
        }
    });
    // A green patch with nothing drawn round it is not a cup.
    sprite
        .cells
        .iter()
        .any(|pixel| pixel[3] > FAINT)
        .then(|| Cutout { sprite: sprite.image(), cavity: cavity::filled(&cavity) })
}

/// The colour behind the art, unless that is transparent or green. There is no answer for a photograph.
fn background(pixels: &Grid<[u8; 4]>, green: &Grid<bool>) -> Option<Option<Vec3>> {
    let border = || grid::border(pixels.size);
    let is_opaque = pixels.cells.iter().all(|pixel| pixel[3] > FAINT);
    if !is_opaque || 2 * border().filter(|at| green[*at]).count() > border().count() {
        return Some(None);
    }
    let color = Vec3::from([0, 1, 2].map(|channel| grid::quantile(border().map(|at| pixels[at][channel].into()), 0.5)));
    let unevenness = grid::quantile(border().map(|at| difference(pixels[at], color)), 0.5);
    (unevenness <= BACKGROUND_TOLERANCE[0]).then_some(Some(color))
}

fn difference([r, g, b, _]: [u8; 4], color: Vec3) -> f32 {
    (Vec3::from([r, g, b].map(f32::from)) - color).abs().max_element()
}
