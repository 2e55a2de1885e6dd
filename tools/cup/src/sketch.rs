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
/// The contrasts from which a mark counts as a line, in the order in which they are tried: the usual one, one that
/// leaves out a paper's ruling, and one for a faint sketch beside something dark.
const FIRMNESS: [f32; 3] = [0.3, 0.5, 0.0];
/// How many of the largest figures are tried, and the least share of the image's longer side that one spans.
const MAX_FIGURES: usize = 3;
const LEAST_FIGURE: f32 = 0.15;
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
    let cup = |outline: &Grid<bool>| {
        // An emblem may lie too far from the outline to be part of its figure.
        let (cavity, others) = (cavity_of(outline)?, without_specks(&marks.lines(FIRMNESS[0])));
        let lines = Grid::from_fn(outline.size, |at| outline[at] || (cavity[at] && others[at]));
        Some(Cutout { sprite: marks.sprite(&lines, &cavity), cavity })
    };
    // What runs off the image is more likely the table or the paper's ruling than a tightly cropped cup.
    let mut at_the_edge = Vec::new();
    for figure in FIRMNESS.into_iter().flat_map(|firmness| figures(&marks.lines(firmness))) {
        if grid::border(figure.size).any(|at| figure[at]) {
            at_the_edge.push(figure);
        } else if let Some(cutout) = cup(&figure) {
            return Some(cutout);
        }
    }
    at_the_edge.iter().find_map(cup)
}

/// The largest groups of lines.
fn figures(lines: &Grid<bool>) -> Vec<Grid<bool>> {
    let (side, lines) = (lines.size.max_element() as f32, without_specks(lines));
    let groups = lines.grown(1 + (FIGURE_REACH * side) as i32).pieces().into_iter().take(MAX_FIGURES);
    let large = groups.filter(|group| group.area.size().max_element() as f32 >= LEAST_FIGURE * side);
    large.map(|group| Grid::with(lines.size, group.pixels.into_iter().filter(|at| lines[*at]))).collect()
}

fn cavity_of(lines: &Grid<bool>) -> Option<Grid<bool>> {
    let extent = Area::around(lines.pixels()).size().as_vec2();
    let share = |region: &Grid<bool>| region.pixels().count() as f32 / extent.element_product();
    if share(lines) > MOST_INK {
        return None;
    }
    let hollows = hollows(lines, 1 + (GAP_RADIUS * extent.max_element()) as i32);
    let held = cavity::without_stem(cavity::gather(lines.size, hollows, is_not_base)?);
    smoothed(&held, lines).filter(|cavity| share(cavity) >= LEAST_CAVITY)
}

/// Dust would spoil the trim. The grains of a faint line lie close together, and are kept.
fn without_specks(lines: &Grid<bool>) -> Grid<bool> {
    let least = 6 + lines.size.max_element() / 100;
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

    let mut owners = padded.map(|_| None);
    for (owner, pixels) in held.iter().map(|piece| &piece.pixels).chain([&drained]).enumerate() {
        pixels.iter().for_each(|at| owners[*at] = Some(owner));
    }
    // Wide ways are taken first, so that no region creeps through a gap into the space within a double wall.
    for clearance in [radius / 2, radius / 4, 0] {
        flood(&mut owners, &padded.grown(clearance));
    }
    let mut regions = vec![Vec::new(); held.len()];
    for at in grid::positions(lines.size) {
        if let Some(region) = owners[at + margin].and_then(|owner| regions.get_mut(owner)) {
            region.push(at);
        }
    }
    let piece = |pixels: Vec<IVec2>| Piece { area: Area::around(pixels.iter().copied()), pixels };
    regions.into_iter().filter(|pixels| !pixels.is_empty()).map(piece).collect()
}

/// Gives each pixel between `walls` to the nearest owner, or for good to nobody if none can reach it.
fn flood(owners: &mut Grid<Option<usize>>, walls: &Grid<bool>) {
    let mut front = VecDeque::from_iter(grid::positions(owners.size).filter(|at| owners[*at].is_some()));
    while let Some(at) = front.pop_front() {
        for next in AROUND[..4].iter().map(|step| at + step) {
            if owners.get(next) == Some(None) && !walls[next] {
                owners[next] = owners[at];
                front.push_back(next);
            }
        }
    }
    for (owner, _) in owners.cells.iter_mut().zip(&walls.cells).filter(|(_, is_wall)| !**is_wall) {
        owner.get_or_insert(usize::MAX);
    }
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
