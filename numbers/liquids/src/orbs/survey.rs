//! The few statistics of a group that size its grid.

use std::f32::consts::PI;

use super::BATCH;
use crate::Uniforms;
use foldhash::HashMap;
use glam::{DVec3, Vec3, Vec4};
use meniscus_geometry::Bounds;
use meniscus_geometry::noise::hash;
use rayon::prelude::*;

/// Statistics are taken from at most this many orbs.
const SAMPLE_SIZE: usize = 16_384;
/// The share of orbs at each end of an axis that count as strays.
const STRAY_SHARE: f32 = 0.005;
/// Cells grow until an orb shares its own with this many others. Fewer cost rays more walls, and more cost more orbs.
const CELL_MATES: f32 = 2.2;
/// The share of space that orbs are expected to fill where they cling together.
const MOVING_FILL: f32 = 0.6;
/// Orbs that fill less than this share of the space about them are mostly apart.
const MIST_FILL: f32 = 0.12;
/// An orb of more typical radii than this is a lens of its own, and no part of the crowd.
const ALIKE_WITHIN: f32 = 3.0;

/// What is known about a group of orbs without reading them back from the GPU.
///
/// It tunes speed, frames shadows and sorts groups. `hybrid` finds every orb even if the survey is out of date.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// How many orbs there are.
    pub count: u32,
    /// How far beyond its radius each acts.
    pub blend: f32,
    /// Their median radius.
    pub typical_radius: f32,
    /// A box that holds their surface.
    pub bounds: Bounds,
    /// A box that holds all but a few strays.
    pub bulk: Bounds,
    /// Known only for orbs that do not change.
    #[doc(hidden)]
    pub largest_radius: Option<f32>,
    /// About how many orbs lie in the fullest space of one orb's size.
    #[doc(hidden)]
    pub densest: u32,
    /// Cells smaller than this would be mostly empty, and only give rays more walls to cross.
    #[doc(hidden)]
    pub sparse_cell: f32,
    /// How many others a cubic metre holds, on average, close to an orb.
    #[doc(hidden)]
    pub crowding: f32,
}

impl Survey {
    /// Surveys orbs that will stay as they are. Each is a centre and a radius.
    pub fn of(spheres: &[Vec4], blend: f32) -> Self {
        let sample = sample(spheres);
        let stride = spheres.len() as f32 / sample.len().max(1) as f32;
        let quantile = |axis: usize, share: f32| {
            let mut values: Vec<_> = sample.iter().map(|sphere| sphere[axis]).collect();
            let rank = ((values.len() as f32 - 1.0) * share).round() as usize;
            if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
        };
        let corner = |share| Vec3::from_array([0, 1, 2].map(|axis| quantile(axis, share))).as_dvec3();

        let ball = |sphere: &Vec4| {
            let center = sphere.truncate().as_dvec3();
            Bounds { min: center, max: center }.grown(f64::from(sphere.w + blend).max(0.0))
        };
        let extremes = |batch: &[Vec4]| {
            let bounds = batch[1..].iter().map(ball).fold(ball(&batch[0]), Bounds::union);
            (bounds, batch.iter().fold(0.0_f32, |largest, sphere| largest.max(sphere.w)))
        };
        let extremes = spheres.par_chunks(BATCH).map(extremes).reduce_with(|a, b| (a.0.union(b.0), a.1.max(b.1)));
        let (bounds, largest) = extremes.unwrap_or((Bounds { min: DVec3::ZERO, max: DVec3::ZERO }, 0.0));
        let centers =
            Bounds { min: corner(STRAY_SHARE), max: corner(1.0 - STRAY_SHARE) }.grown((largest + blend).into());
        let typical_radius = [quantile(3, 0.5), largest, blend].into_iter().find(|it| *it > 0.0).unwrap_or(1.0);
        let reach = typical_radius + blend;
        let ((sparse_cell, crowding), densest) = rayon::join(
            || rayon::join(|| sparse_cell(&sample, stride, reach), || crowding(&sample, stride, 2.0 * reach)),
            || densest(&sample, blend),
        );
        Self {
            count: spheres.len() as u32,
            blend,
            typical_radius,
            bounds,
            bulk: Bounds { min: centers.min.max(bounds.min), max: centers.max.min(bounds.max) },
            largest_radius: Some(largest),
            sparse_cell,
            crowding,
            densest: (densest.saturating_sub(1) as f32 * stride) as u32 + 1,
        }
    }

    /// The survey of orbs that the GPU moves and resizes, which are expected to stay within `bounds`, with at most
    /// `densest` in the space of one.
    pub fn expecting(count: u32, blend: f32, typical_radius: f32, bounds: Bounds, densest: u32) -> Self {
        let crowding = MOVING_FILL / (4.0 / 3.0 * PI * typical_radius.powi(3));
        Self {
            count,
            blend,
            typical_radius,
            bounds,
            bulk: bounds,
            largest_radius: None,
            densest,
            sparse_cell: 0.0,
            crowding,
        }
    }

    /// Whether some orbs are known to be far larger than most.
    #[doc(hidden)]
    pub fn has_mixed_sizes(&self) -> bool {
        self.largest_radius.is_some_and(|largest| largest > ALIKE_WITHIN * self.typical_radius)
    }

    /// Whether the orbs are much alike and mostly apart. A wide blend joins those that are farther apart.
    #[doc(hidden)]
    pub fn is_mist(&self) -> bool {
        let fill = self.crowding * 4.0 / 3.0 * PI * self.typical_radius.max(0.75 * self.blend).powi(3);
        fill < MIST_FILL && !self.has_mixed_sizes()
    }

    /// How far from their origin the orbs may be found.
    #[doc(hidden)]
    pub fn enclosing_radius(&self) -> f32 {
        let farthest = self.bounds.min.abs().max(self.bounds.max.abs()).length() as f32;
        if self.largest_radius.is_some() { farthest } else { 8.0 * farthest }
    }

    /// The uniforms of `orbs/group.glsl`, but for the kernel's.
    #[doc(hidden)]
    pub fn uniforms(&self, blend: f32) -> Uniforms {
        Uniforms::new()
            .value("orb_count", self.count)
            .value("blend", blend)
            .value("inverse_blend", blend.max(1e-6 * self.typical_radius).recip())
            .value("typical_radius", self.typical_radius)
            .value("enclosing_radius", self.enclosing_radius())
    }
}

/// The orbs with the least hashes, which are the same in whatever order they come.
fn sample(spheres: &[Vec4]) -> Vec<Vec4> {
    let scramble = |sphere: &Vec4| sphere.to_array().into_iter().fold(0, |bits, part| hash(bits ^ part.to_bits()));
    let under = |limit: u32| -> Vec<(u32, u32)> {
        let numbered = spheres.par_iter().with_min_len(BATCH).map(scramble).zip(0..spheres.len() as u32);
        numbered.filter(|(bits, _)| *bits <= limit).collect()
    };
    // Unless many are alike, enough have hashes under this.
    let likely = under((1.1 * SAMPLE_SIZE as f64 / spheres.len() as f64 * f64::from(u32::MAX)) as u32);
    let mut ranked = if likely.len() < SAMPLE_SIZE.min(spheres.len()) { under(u32::MAX) } else { likely };
    if ranked.len() > SAMPLE_SIZE {
        ranked.select_nth_unstable(SAMPLE_SIZE);
    }
    ranked.iter().take(SAMPLE_SIZE).map(|&(_, index)| spheres[index as usize]).collect()
}

/// The size of cell in which an orb has [`CELL_MATES`] others on average, up to four times its ball's.
fn sparse_cell(sample: &[Vec4], stride: f32, reach: f32) -> f32 {
    let largest = 8.0 * reach;
    (CELL_MATES / crowding(sample, stride, largest)).cbrt().min(largest)
}

/// How many others share an orb's cell of this size on average, for each cubic metre.
fn crowding(sample: &[Vec4], stride: f32, cell: f32) -> f32 {
    let mut counts = HashMap::default();
    for sphere in sample {
        *counts.entry((sphere.truncate() / cell).floor().as_ivec3()).or_insert(0_u32) += 1;
    }
    let pairs = counts.values().map(|count| count * (count - 1)).sum::<u32>();
    stride * pairs as f32 / sample.len().max(1) as f32 / cell.powi(3)
}

/// The most orbs that share both a size, to a power of two, and a cell of that size.
fn densest(spheres: &[Vec4], blend: f32) -> u32 {
    let mut counts = HashMap::default();
    for sphere in spheres.iter().filter(|sphere| sphere.w + blend > 0.0) {
        let level = (sphere.w + blend).log2().ceil();
        *counts.entry((level as i32, (sphere.truncate() / (2.0 * level.exp2())).floor().as_ivec3())).or_insert(0) += 1;
    }
    counts.into_values().max().unwrap_or(0)
}
