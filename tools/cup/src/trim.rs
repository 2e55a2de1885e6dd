//! Cuts a cup down to what stands on the counter.

use glam::IVec2;
use meniscus_pack::{Problem, Result};

use crate::Cutout;
use crate::grid::{Area, Grid};
use crate::key::FAINT;

/// The widest that a stem is, as a share of the cavity's width.
const STEM_WIDTH: f32 = 0.4;
/// The bowl ends where it is this much wider than the stem, as a share of the cavity's width.
const FLARE: f32 = 0.12;

/// Without the rows and columns that show nothing.
pub fn tight(cutout: Cutout) -> Cutout {
    let area = Area::around(drawn(&cutout).pixels());
    cropped(&cutout, area)
}

/// Without what lies under the bowl.
pub fn without_stem(cutout: Cutout) -> Result<Cutout> {
    let (drawn, bowl) = (drawn(&cutout), Area::around(cutout.cavity.pixels()));
    let width = |y| Some((y, drawn.span(y).map(|[left, right]| (right - left) as f32 / bowl.size().x as f32)?));
    let widths: Vec<_> = (bowl.high.y..drawn.size.y).filter_map(width).collect();
    // The lower half may be the front of a round base, which narrows too.
    let stem = widths[..widths.len() / 2].iter().map(|(_, width)| *width).fold(f32::MAX, f32::min);
    match widths.iter().find(|(_, width)| stem <= STEM_WIDTH && *width <= stem + FLARE) {
        Some(&(y, _)) => Ok(cropped(&cutout, Area { low: IVec2::ZERO, high: drawn.size.with_y(y) })),
        None => {
            Err(Problem::new("no stem was found: nothing under the cavity is much narrower. Leave out --crop-stem"))
        }
    }
}

fn drawn(Cutout { sprite, cavity }: &Cutout) -> Grid<bool> {
    Grid::from_fn(cavity.size, |at| cavity[at] || sprite[(at.x as u32, at.y as u32)][3] > FAINT)
}

fn cropped(Cutout { sprite, cavity }: &Cutout, area: Area) -> Cutout {
    let (low, size) = (area.low.as_uvec2(), area.size().as_uvec2());
    Cutout {
        sprite: image::imageops::crop_imm(sprite, low.x, low.y, size.x, size.y).to_image(),
        cavity: Grid::from_fn(area.size(), |at| cavity[at + area.low]),
    }
}
