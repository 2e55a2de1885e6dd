//! The river's map: its tint, and the foam of its rapids, its banks and the rocks that stand in it.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use meniscus_frame::{Bounds, texture};
use meniscus_graph::Asset;
use meniscus_pack::Solid;
use rayon::prelude::*;

use super::course::Course;
use super::ribbon::{LANES, Ribbon, Vertex};
use meniscus_numbers::water::waves::ramp;

const COLUMNS: u32 = 64;
const COARSE_COLUMNS: u32 = 8;
const ROWS_PER_STATION: usize = 5;
const MAX_ROWS: usize = 4096;
/// How long foam lasts behind a rock, in seconds.
const TRAIL_TIME: f64 = 2.6;
const TRAIL_STEPS: u32 = 96;
const BLURS: usize = 3;
const FADING_ROWS: usize = 6;

struct Map {
    size: UVec2,
    froth: Vec<f64>,
}

/// `trails` scales the foam of banks and rocks. `is_shared` says whether other water lies at a point. A coarse map
/// is for a drag, and has no `solids`.
pub fn map(
    course: &Course,
    ribbon: &Ribbon,
    trails: f64,
    solids: &[&Solid],
    is_shared: impl Fn(DVec3) -> bool,
    is_coarse: bool,
) -> Asset {
    let edges = [0, LANES - 1].map(|lane| banked(ribbon, lane, &is_shared));
    let size = UVec2::new(COLUMNS, (if is_coarse { 1 } else { ROWS_PER_STATION } * ribbon.rows()).min(MAX_ROWS) as u32);
    let mut map = Map { size, froth: vec![0.0; size.element_product() as usize] };
    let reaches = Vec::from_iter(
        ribbon.vertices.chunks(8 * LANES).filter_map(|rows| Bounds::around(rows.iter().map(|it| it.position))),
    );
    let is_near = |solid: &&&Solid| {
        let bounds = solid.draw.bounds().grown(course.spacing);
        reaches.iter().any(|reach| reach.overlaps(bounds))
    };
    let contacts = solids
        .par_iter()
        .filter(is_near)
        .flat_map_iter(|solid| waterline(solid, ribbon, course.mean_width / f64::from(COLUMNS)))
        .collect::<Vec<_>>();
    let contacts: BTreeMap<_, _> = contacts.into_iter().map(|contact| (map.texel_of(&contact), contact)).collect();
    contacts.into_values().for_each(|contact| map.trail_from(contact, ribbon));
    (0..BLURS).filter(|_| !solids.is_empty()).for_each(|_| map.blur());

    let size = if is_coarse { size.with_x(COARSE_COLUMNS) } else { size };
    texture::generate("river.map", size, |texel| {
        let uv = (texel.as_dvec2() + 0.5) / size.as_dvec2();
        let place = uv.y * (course.stations.len() - 1) as f64;
        let [before, after] = [place.floor(), place.ceil()].map(|index| &course.stations[index as usize]);
        let rapids = before.whitewater + (after.whitewater - before.whitewater) * place.fract();
        let banks = 0.4 * ramp(0.3, 0.5, (uv.x - 0.5).abs()) * edges[usize::from(uv.x > 0.5)][place.round() as usize];
        let trailing = trails * map.froth[(texel.y * COLUMNS + texel.x) as usize].max(banks);
        before.tint.lerp(after.tint, place.fract() as f32).extend(rapids.max(trailing).min(1.0) as f32)
    })
}

/// For each row, 1 where a lane runs along a bank, falling to 0 before it crosses a junction.
fn banked(ribbon: &Ribbon, lane: usize, is_shared: impl Fn(DVec3) -> bool) -> Vec<f64> {
    let is_open = Vec::from_iter(ribbon.vertices.iter().skip(lane).step_by(LANES).map(|it| is_shared(it.position)));
    let share = |row: usize| {
        let near = row.saturating_sub(FADING_ROWS)..is_open.len().min(row + FADING_ROWS);
        let gap = near.filter(|other| is_open[*other]).map(|other| other.abs_diff(row)).min();
        gap.unwrap_or(FADING_ROWS) as f64 / FADING_ROWS as f64
    };
    (0..is_open.len()).map(share).collect()
}

/// Points of the calm surface where a solid passes through it, about `spacing` apart.
fn waterline(solid: &Solid, ribbon: &Ribbon, spacing: f64) -> Vec<Vertex> {
    let mut points = Vec::new();
    for corners in solid.triangles() {
        let middle = corners.iter().sum::<DVec3>() / 3.0;
        let Some(level) = ribbon.over(middle.xz()).map(|vertex| vertex.position.y) else { continue };
        let edges = (0..3).map(|first| (corners[first], corners[(first + 1) % 3]));
        let crossing = edges.filter(|(from, to)| (from.y < level) != (to.y < level));
        let mut cuts = crossing.map(|(from, to)| from.lerp(to, (level - from.y) / (to.y - from.y)).xz());
        if let Some((from, to)) = cuts.next().zip(cuts.next()) {
            let steps = (from.distance(to) / spacing).ceil().clamp(1.0, 256.0);
            points.extend((0..steps as u32).filter_map(|step| ribbon.over(from.lerp(to, f64::from(step) / steps))));
        }
    }
    points
}

impl Map {
    fn texel_of(&self, vertex: &Vertex) -> usize {
        let texel = (vertex.map * self.size.as_dvec2()).as_uvec2().min(self.size - 1);
        (texel.y * COLUMNS + texel.x) as usize
    }

    /// Lets foam go at a point, and marks where the flow takes it. Faster water makes more.
    fn trail_from(&mut self, mut vertex: Vertex, ribbon: &Ribbon) {
        let strength = 0.95 * ramp(-0.6, 1.2, vertex.flow.length());
        for step in 0..TRAIL_STEPS {
            let (texel, age) = (self.texel_of(&vertex), f64::from(step) / f64::from(TRAIL_STEPS));
            self.froth[texel] = self.froth[texel].max(strength * (1.0 - age).powf(1.3));
            let stride: DVec2 = vertex.flow.xz() * TRAIL_TIME / f64::from(TRAIL_STEPS);
            let Some(next) = ribbon.over(vertex.position.xz() + stride) else { return };
            vertex = next;
        }
    }

    fn blur(&mut self) {
        for stride in [1, COLUMNS as usize] {
            let before = self.froth.clone();
            for texel in stride..before.len() - stride {
                self.froth[texel] = 0.25 * (before[texel - stride] + before[texel + stride]) + 0.5 * before[texel];
            }
        }
    }
}
