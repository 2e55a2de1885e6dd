//! Country that rain has shaped. Its slopes are those at which streams cut down as fast as the land rises, which
//! fall as a power of the area drained (Howard and Kerby 1983).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};
use meniscus_geometry::noise::{fbm, hash, random};

use crate::heights::Heights;

/// The coarsest grid's cells, and how often streams are found anew on that and on each finer one.
const FIRST_CELLS: i32 = 64;
const ROUNDS: [u32; 4] = [10, 5, 3, 2];
/// A slope that drains less than this share of the whole has no stream.
const HILLSIDE: f32 = 3e-4;
const CONCAVITY: f32 = 0.42;
/// The depth at the rim, over the height of the peak.
const SEABED: f32 = 0.32;
/// How far a beach rises to the land behind it, and falls to the bed.
const BERM: f32 = 0.032;
/// Between these slopes, in peaks over the whole width, soil gives way to rock.
const CRAGGY: [f32; 2] = [6.5, 10.5];
/// The beds of rock in the height of the peak.
const BEDS: f32 = 17.0;

/// A kind of country.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landform {
    /// With sea all round.
    Island,
    /// With sea towards +z.
    Coast,
    /// With none.
    Hills,
}

/// Heights over a square, with the sea at 0 and the peak at 1.
pub fn landform(form: Landform, seed: u32) -> Heights {
    let noise = |at: Vec2, cells, octaves, part: u32| fbm(at, cells, octaves, seed.wrapping_mul(8).wrapping_add(part));
    let over = |cells: i32, value: &(dyn Fn(Vec2) -> f32 + Sync)| {
        Heights::from_fn(IVec2::splat(cells + 1), |point| value(point.as_vec2() / cells as f32 - 0.5))
    };
    let inland = over(4 * FIRST_CELLS, &|at| {
        let warped = at + 0.2 * Vec2::new(noise(at, 3, 5, 0), noise(at, 3, 5, 1));
        match form {
            Landform::Island => (1.0 - warped.length() / 0.34).min(9.0 * (0.5 - at.abs().max_element()) - 0.5),
            Landform::Coast => ((0.2 - warped.y) / 0.55).min(9.0 * (0.5 - at.y) - 0.5),
            Landform::Hills => 0.25 + 2.0 * (0.5 - at.abs().max_element()).min(0.15),
        }
    });
    // Where the land rises fast at the sea there are cliffs, and elsewhere plains and beaches.
    let uplift = over(4 * FIRST_CELLS, &|at| {
        let (way_in, bold) = (read(&inland, at).max(0.0), (0.3 + 2.4 * noise(at, 3, 2, 2)).clamp(0.0, 1.0));
        let eased = (way_in / (0.5 - 0.47 * bold)).min(1.0);
        (0.05 + eased * eased * (3.0 - 2.0 * eased)) * (0.55 + 0.6 * way_in) * (1.0 + 0.9 * noise(at, 6, 3, 3))
    });

    let mut land = over(FIRST_CELLS, &|at| 0.1 * read(&inland, at).max(0.0) * (1.0 + 0.8 * noise(at, 5, 3, 4)));
    for (level, rounds) in ROUNDS.into_iter().enumerate() {
        land = if level == 0 { land } else { land.enlarged(2) };
        let cells = land.size.x - 1;
        let rising = over(cells, &|at| if read(&inland, at) > 0.0 { read(&uplift, at).max(1e-3) } else { 0.0 });
        (0..rounds).for_each(|round| erode(&mut land, &rising, form != Landform::Coast, seed ^ round << 24));
    }
    let (land, peak) = (land.blurred(1), land.values.iter().copied().fold(1e-9, f32::max));
    let rough = over(2 * (land.size.x - 1), &|at| {
        // Streams on a grid run in eight directions, which a little wandering hides.
        let wandered = at + 0.006 * Vec2::new(noise(at, 36, 2, 5), noise(at, 36, 2, 6));
        let (height, way_in) = (read(&land, wandered) / peak, read(&inland, at));
        let (out, berm) = ((-2.0 * way_in).clamp(0.0, 1.0), BERM * (way_in / 0.07).tanh());
        berm + height + 0.03 * height.clamp(0.0, 0.3) * noise(at, 70, 3, 7)
            - SEABED * out * (0.25 + out * (2.25 - 1.5 * out))
    });
    let peak = rough.values.iter().copied().fold(1e-9, f32::max);
    let craggy = with_crags(&Heights::from_fn(rough.size, |point| rough.at(point) / peak), seed);
    let peak = craggy.values.iter().copied().fold(1e-9, f32::max);
    Heights::from_fn(craggy.size, |point| craggy.at(point) / peak)
}

/// Steep ground breaks into blocks, and its hard beds stand out as cliffs with ledges between.
fn with_crags(land: &Heights, seed: u32) -> Heights {
    let cells = (land.size.x - 1) as f32;
    Heights::from_fn(land.size, |point| {
        let (at, height) = (point.as_vec2() / cells, land.at(point));
        let gradient = Vec2::from(IVec2::AXES.map(|axis| land.at(point + 2 * axis) - land.at(point - 2 * axis)));
        let bareness = ((gradient.length() * cells / 4.0 - CRAGGY[0]) / (CRAGGY[1] - CRAGGY[0])).clamp(0.0, 1.0);
        if bareness * height <= 0.0 {
            return height;
        }
        let blocks = 0.028 * block(70.0 * at, seed) + 0.012 * block(190.0 * at, seed ^ 1);
        let bed = BEDS * (height + blocks + 0.7 * at.x + 0.03 * fbm(at, 24, 2, seed));
        let (number, within) = (bed.floor(), bed - bed.floor());
        let step = (2.2 * within - 0.6).clamp(0.0, 1.0) - within;
        let ledges = random(seed, number as u32) * step / BEDS;
        height + bareness * (height / 0.05).min(1.0) * (blocks + ledges)
    })
}

/// From about -1 to 1: a tilted plane for each of some scattered points, with narrow steps between neighbours.
fn block(at: Vec2, seed: u32) -> f32 {
    let near = (0..9).map(|index| at.floor() + IVec2::new(index % 3 - 1, index / 3 - 1).as_vec2()).map(|cell| {
        let own = hash(cell.x as i32 as u32 ^ hash(cell.y as i32 as u32 ^ hash(seed)));
        let [x, y, lift, east, south] = [0, 1, 2, 3, 4].map(|part| random(own, part));
        let offset = at - cell - Vec2::new(x, y);
        (-14.0 * offset.length()).exp() * Vec2::new(lift - 0.5 + 2.0 * offset.dot(Vec2::new(east, south) - 0.5), 1.0)
    });
    let sum: Vec2 = near.sum();
    sum.x / sum.y
}

fn read(heights: &Heights, at: Vec2) -> f32 {
    heights.between((at + 0.5).as_dvec2() * (heights.size - 1).as_dvec2())
}

/// Finds where the water runs, and takes the land halfway to the slopes that suit that. It runs out wherever nothing is
/// `rising`, and over the rim if that `is_open`.
fn erode(land: &mut Heights, rising: &Heights, is_open: bool, seed: u32) {
    const ROUND: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
    let (side, count) = (land.size.x, land.values.len());
    let point = |index: usize| IVec2::new(index as i32 % side, index as i32 / side);
    let beside = |index: usize| {
        let steps = ROUND.into_iter().map(IVec2::from).map(move |step| (point(index) + step, step.as_vec2().length()));
        let within = steps.filter(|(at, _)| at.min_element() >= 0 && at.max_element() < side);
        within.map(|(at, run)| ((at.y * side + at.x) as usize, run))
    };
    let is_outlet = |index: usize| rising.values[index] == 0.0 || (is_open && beside(index).count() < ROUND.len());

    // Flooding from the outlets reaches each point after one that it can drain to, even in a pit.
    let mut is_drained = Vec::from_iter((0..count).map(is_outlet));
    let (mut is_met, mut streams) = (is_drained.clone(), Vec::with_capacity(count));
    let mut front = BinaryHeap::from_iter(
        (0..count)
            .filter(|&it| is_drained[it] && beside(it).any(|other| !is_drained[other.0]))
            .map(|it| Reverse((0, it))),
    );
    while let Some(Reverse((_, index))) = front.pop() {
        // A lot among the ways down keeps streams from running straight.
        let fall = |&(other, run): &(usize, f32)| {
            (land.values[index] - land.values[other]) / run * (0.4 + random(seed, (3 * index + other) as u32))
        };
        let ways = beside(index).filter(|way| is_drained[way.0] && !is_drained[index]).map(|way| (fall(&way), way));
        streams.extend(ways.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, (receiver, run))| (index, receiver, run)));
        is_drained[index] = true;
        for (other, _) in beside(index).filter(|way| !std::mem::replace(&mut is_met[way.0], true)) {
            front.push(Reverse((land.values[other].max(0.0).to_bits(), other)));
        }
    }

    let (mut areas, mut settled) = (vec![1.0 / count as f32; count], vec![0.0; count]);
    streams.iter().rev().for_each(|&(index, receiver, _)| areas[receiver] += areas[index]);
    for (index, receiver, run) in streams {
        let slope = rising.values[index] * (1.0 + areas[index] / HILLSIDE).powf(-CONCAVITY);
        settled[index] = settled[receiver] + slope * run / (side - 1) as f32;
    }
    land.values.iter_mut().zip(settled).for_each(|(height, settled)| *height = height.midpoint(settled));
}
