//! Which hollows of a drawing make up its cavity, and that cavity's profile.

use std::f64::consts::PI;

use glam::IVec2;

use crate::grid::{self, Area, Grid, Piece, quantile};

/// The least width and height of a cavity, in pixels.
const MIN_SIDE: i32 = 16;
/// How many of the largest hollows are considered.
const MAX_PIECES: usize = 256;
/// The thickest line across a cavity, as a share of its height.
const THICKEST_LINE: f32 = 0.08;
/// How far the curve of such a line lets two pieces overlap in height, as a share of the cavity's width.
const CURVE: f32 = 0.3;
/// A hollow beside the cavity is a facet if it reaches the floor and has this share of its height. Otherwise it is
/// a handle's hole.
const FACET_HEIGHT: f32 = 0.7;
const PROFILE_ROWS: u32 = 72;
/// The far side of a rim ends where the cavity widens by less than this for each pixel down.
const RIM_SLOPE: f64 = 1.4;
/// The widest that the inside of a stem is, as a share of the bowl over it, and its least length in the same measure.
const STEM_WIDTH: f32 = 0.3;
const STEM_LENGTH: f32 = 0.12;

/// The largest of `pieces`, and those that only a line parts from it. One that lies under it must also pass
/// `is_not_base`, which is given the largest piece and that one.
pub fn gather(size: IVec2, mut pieces: Vec<Piece>, is_not_base: fn(&Piece, &Piece) -> bool) -> Option<Grid<bool>> {
    pieces.truncate(MAX_PIECES);
    let (largest, mut others) = pieces.split_first().map(|(first, rest)| (first, Vec::from_iter(rest)))?;
    let (mut cavity, mut whole) = (Grid::with(size, largest.pixels.iter().copied()), largest.area);
    let is_in_line = |piece: &Piece, cavity: &Grid<bool>, whole: Area| {
        let (Area { low, high }, extent) = (piece.area, whole.size().as_vec2());
        let is_on_axis = (low.x..high.x).contains(&whole.low.x.midpoint(whole.high.x));
        let is_stacked =
            |gap: i32| is_on_axis && (-CURVE * extent.x..=THICKEST_LINE * extent.y).contains(&(gap as f32));
        let is_within =
            cavity.span(low.y.midpoint(high.y)).is_some_and(|[left, right]| left <= low.x && high.x <= right);
        is_within
            || is_stacked(whole.low.y - high.y)
            || (is_stacked(low.y - whole.high.y) && is_not_base(largest, piece))
    };
    // Facets come last, because beside half of a cavity a handle's hole looks like one.
    while let Some(index) = (others.iter().position(|piece| is_in_line(piece, &cavity, whole)))
        .or_else(|| others.iter().position(|piece| is_facet(piece.area, whole)))
    {
        let piece = others.remove(index);
        piece.pixels.iter().for_each(|at| cavity[*at] = true);
        whole = whole.union(piece.area);
    }
    is_large_enough(&cavity).then_some(cavity)
}

fn is_facet(area: Area, whole: Area) -> bool {
    let (shared, height) = ((area.high.min(whole.high) - area.low.max(whole.low)).as_vec2(), whole.size().y as f32);
    let is_beside = (-THICKEST_LINE * height..area.size().x as f32).contains(&shared.x);
    is_beside
        && shared.y >= FACET_HEIGHT * height
        && (area.high.y - whole.high.y).abs() as f32 <= THICKEST_LINE * height
}

/// Without the inside of a stem that is drawn as two lines, and all under it. Unlike a cone's tip, a stem keeps its width.
pub fn without_stem(mut cavity: Grid<bool>) -> Grid<bool> {
    let widths =
        Vec::from_iter((0..cavity.size.y).map(|y| cavity.span(y).map_or(0.0, |[left, right]| (right - left) as f32)));
    let mut bowl = 0.0_f32;
    let is_narrow = |width: &f32, bowl: f32| *width < STEM_WIDTH * bowl;
    let Some(first) = widths.iter().position(|width| {
        bowl = bowl.max(*width);
        *width > 0.0 && is_narrow(width, bowl) && bowl > MIN_SIDE as f32
    }) else {
        return cavity;
    };
    let narrow =
        Vec::from_iter(widths[first..].iter().copied().take_while(|width| *width > 0.0 && is_narrow(width, bowl)));
    let stem = quantile(narrow.iter().copied(), 0.4);
    let is_stem = |width: &f32| (width - stem).abs() <= 1.0 + 0.25 * stem;
    let length = narrow.iter().filter(|width| is_stem(width)).count();
    if 2 * length > narrow.len() && length as f32 > STEM_LENGTH * bowl {
        let floor = first + narrow.iter().position(|width| *width <= 1.25 * stem + 0.05 * bowl).unwrap_or(0);
        cavity.cells[floor * cavity.size.x as usize..].fill(false);
    }
    cavity
}

/// With whatever it surrounds, such as an emblem.
pub fn filled(cavity: &Grid<bool>) -> Grid<bool> {
    let mut holes = cavity.map(|is_cavity| !is_cavity);
    holes.take(grid::border(cavity.size), &grid::AROUND[..4]);
    Grid::from_fn(cavity.size, |at| cavity[at] || holes[at])
}

pub fn is_large_enough(cavity: &Grid<bool>) -> bool {
    Area::around(cavity.pixels()).size().min_element() >= MIN_SIDE
}

/// The y of the brim, and rows of `[y, left, right]` that are closest together at the ends, where walls curve most.
pub fn profile(cavity: &Grid<bool>) -> (f64, Vec<[f64; 3]>) {
    let area = Area::around(cavity.pixels());
    let (spans, last) = (spans(cavity, area), area.size().y - 1);
    let depth = |step| (f64::from(last) * (1.0 - (PI * f64::from(step) / f64::from(PROFILE_ROWS)).cos()) / 2.0).round();
    let mut depths: Vec<_> = (0..=PROFILE_ROWS).map(|step| depth(step) as i32).collect();
    depths.dedup();
    let row = |depth: i32| {
        let within = if depth == 0 { 0.0 } else { 0.5 + 0.5 * f64::from(depth == last) };
        spans[depth as usize].map(|[left, right]| [f64::from(area.low.y + depth) + within, left.into(), right.into()])
    };

    let width = |depth: i32| spans[depth.min(last) as usize].map_or(0, |[left, right]| right - left);
    let (window, deepest) = (2 + area.size().x / 100, (area.size().x / 3).min(last / 3));
    let is_wall = |depth: &i32| f64::from(width(depth + window) - width(*depth)) < RIM_SLOPE * f64::from(window);
    let brim = area.low.y + (0..deepest).find(is_wall).unwrap_or(deepest);
    (brim.into(), depths.into_iter().filter_map(row).collect())
}

/// Each row's span, with the notches closed that lines across the cavity leave.
fn spans(cavity: &Grid<bool>, area: Area) -> Vec<Option<[i32; 2]>> {
    let radius = (THICKEST_LINE / 2.0 * area.size().y as f32) as i32;
    let reaches = Grid::from_fn(IVec2::new(1, area.size().y + 2 * radius), |at| {
        cavity.span(area.low.y + at.y - radius).map_or(IVec2::MIN, |[left, right]| IVec2::new(-left, right))
    });
    let closed = reaches.spread(radius, IVec2::max).spread(radius, IVec2::min);
    let span = |reach: &IVec2| (*reach != IVec2::MIN).then(|| [-reach.x, reach.y]).filter(|[left, right]| left < right);
    closed.cells[radius as usize..].iter().take(area.size().y as usize).map(span).collect()
}
