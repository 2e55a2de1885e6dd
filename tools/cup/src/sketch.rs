//! A pencil sketch: its cavity is where the lines would hold water.

use std::collections::VecDeque;

use glam::IVec2;
use image::RgbaImage;

use crate::fit::Wall;
use crate::grid::{self, AROUND, Area, Grid, Piece};
use crate::paper::Marks;
use crate::{Cutout, cavity};

/// A sketch is scaled down to this many pixels a side.
pub const MAX_SIDE: u32 = 1400;
/// Lines that are this near each other, as a share of the image's longer side, belong to one figure.
const FIGURE_REACH: f32 = 0.02;
/// How many of the largest figures are tried.
const MAX_FIGURES: usize = 3;
/// Half of the widest gap in a line that is closed, as a share of the figure's longer side.
const GAP_RADIUS: f32 = 0.03;
/// The most of a figure's box that its lines cover, and the least that its cavity does.
const MOST_INK: f32 = 0.35;
const LEAST_CAVITY: f32 = 0.1;
/// The least share of a cavity's rows in which each wall is drawn.
const LEAST_WALL: f32 = 0.6;
/// How far the lines may typically stray from smooth walls, and the cavity's middle from upright, in its widths.
const ROUGHNESS: f64 = 0.02;
const LEAN: f64 = 0.3;

pub fn cut_out(drawing: &RgbaImage) -> Option<Cutout> {
    let marks = Marks::on(drawing);
    let (lines, size) = (marks.lines(), IVec2::new(drawing.width() as i32, drawing.height() as i32));
    let mut figures = lines.grown(1 + (FIGURE_REACH * size.max_element() as f32) as i32).pieces();
    figures.truncate(MAX_FIGURES);
    figures.iter().find_map(|figure| {
        let lines = without_specks(Grid::with(size, figure.pixels.iter().copied().filter(|at| lines[*at])));
        let extent = Area::around(lines.pixels()).size().as_vec2();
        let share = |region: &Grid<bool>| region.pixels().count() as f32 / extent.element_product();
        let hollows = hollows(&lines, 1 + (GAP_RADIUS * extent.max_element()) as i32);
        let held = cavity::gather(size, hollows, is_not_base)?;
        let cavity = smoothed(&held, &lines).filter(|it| share(&lines) <= MOST_INK && share(it) >= LEAST_CAVITY)?;
        Some(Cutout { sprite: marks.sprite(&lines), cavity })
    })
}

/// Dust would spoil the trim. The grains of a faint line lie close together, and are kept.
fn without_specks(lines: Grid<bool>) -> Grid<bool> {
    let least = 6 + Area::around(lines.pixels()).size().max_element() / 50;
    let strokes = lines.grown(2).pieces().into_iter().filter(|piece| piece.area.size().max_element() > least);
    Grid::with(lines.size, strokes.flat_map(|piece| piece.pixels).filter(|at| lines[*at]))
}

/// A thick base is low, and a stem with its foot is thin. The part of a cavity under a drawn level is neither.
fn is_not_base(cavity: &Piece, under: &Piece) -> bool {
    let mean_width = |piece: &Piece| piece.pixels.len() as i32 / piece.area.size().y;
    2 * under.area.size().y > cavity.area.size().y && 2 * mean_width(under) > mean_width(cavity)
}

/// The regions from which water could not run out, if gaps of up to twice `radius` were closed.
fn hollows(lines: &Grid<bool>, radius: i32) -> Vec<Piece> {
    // With a margin, water can run round a figure that touches the image's edge.
    let margin = IVec2::splat(radius + 1);
    let padded = Grid::from_fn(lines.size + 2 * margin, |at| lines.has(at - margin));
    let mut open = padded.grown(radius).map(|is_sealed| !is_sealed);
    // Water runs sideways and down, so from the outside the way back is sideways and up.
    let drained = open.take(grid::border(padded.size), &AROUND[..3]);
    let held = open.pieces();

    // Each region grows back to the lines, and meets its neighbour in the middle of a gap.
    let mut owners = padded.map(|_| None);
    let mut front = VecDeque::new();
    for (owner, pixels) in held.iter().map(|piece| &piece.pixels).chain([&drained]).enumerate() {
        pixels.iter().for_each(|at| owners[*at] = Some(owner));
        front.extend(pixels);
    }
    let mut regions: Vec<_> = held.iter().map(|_| Vec::new()).collect();
    while let Some(at) = front.pop_front() {
        if let Some(region) = owners[at].and_then(|owner| regions.get_mut(owner)) {
            region.extend(lines.get(at - margin).map(|_| at - margin));
        }
        for next in AROUND[..4].iter().map(|step| at + step) {
            if owners.get(next) == Some(None) && !padded[next] {
                owners[next] = owners[at];
                front.push_back(next);
            }
        }
    }
    let piece = |pixels: Vec<IVec2>| Piece { area: Area::around(pixels.iter().copied()), pixels };
    regions.into_iter().filter(|pixels| !pixels.is_empty()).map(piece).collect()
}

/// The region between smooth walls that are fitted to where `held` meets the lines, if it is like a cup's.
fn smoothed(held: &Grid<bool>, lines: &Grid<bool>) -> Option<Grid<bool>> {
    let area = Area::around(held.pixels());
    let [left, right] = [0, 1].map(|side| {
        let contact = |y| held.span(y).map(|span| span[side]).filter(|x| lines.has(IVec2::new(x + side as i32 - 1, y)));
        Vec::from_iter((area.low.y..area.high.y).filter_map(|y| Some(IVec2::new(contact(y)?, y))))
    });
    // An open top ends where the shorter wall does.
    let rows = left.first()?.y.max(right.first()?.y)..area.high.y;
    let [left, right] = [left, right].map(|mut contacts| {
        contacts.retain(|at| rows.contains(&at.y));
        Wall::fit(&contacts, rows.clone()).filter(|_| contacts.len() as f32 >= LEAST_WALL * rows.len() as f32)
    });
    let (left, right, width) = (left?, right?, f64::from(area.size().x));

    let middle = |fifths: i32| {
        let y = rows.start + rows.len() as i32 * fifths / 5;
        left.x_at(y).midpoint(right.x_at(y))
    };
    let is_upright = (2..=4).all(|fifths| (middle(fifths) - middle(1)).abs() <= LEAN * width);
    let span = |y| left.x_at(y).round().max(0.0) as i32..held.size.x.min(right.x_at(y).round() as i32);
    let cavity = Grid::with(held.size, rows.clone().flat_map(|y| span(y).map(move |x| IVec2::new(x, y))));
    let is_smooth = left.roughness.max(right.roughness) <= 0.5 + ROUGHNESS * width;
    (is_upright && is_smooth && cavity::is_large_enough(&cavity)).then_some(cavity)
}
