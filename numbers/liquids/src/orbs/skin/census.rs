//! How many bricks and pages a skin needs. Memory is set aside before the GPU has seen the particles.

use foldhash::HashSet;
use glam::{IVec3, Vec3, Vec4};
use rayon::prelude::*;

use super::Skin;
use crate::orbs::{BATCH, Survey};

/// `FARTHEST_PARTICLE` in `skin/particle.glsl`.
const FARTHEST: f32 = (1 << 22) as f32;
/// Homes that were seen lately are remembered in this many places, which spares most particles a search.
const RECENT: usize = 1 << 12;
/// Particles that the GPU moves get no more bricks than this, however large their bounds.
const MAX_EXPECTED: u32 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Room {
    pub bricks: u32,
    pub pages: u32,
}

impl Room {
    /// Counts what `skin/claim.comp` will make, and stops once that is past [`Skin::MAX_BRICKS`].
    pub fn counted(spheres: &[Vec4], voxel: f32) -> Self {
        let homes: Vec<_> = spheres.par_chunks(BATCH).map(|batch| homes_of(batch, voxel.recip())).collect();
        let (mut seen, mut bricks) = (HashSet::default(), HashSet::default());
        for home in homes.into_iter().flatten().filter(|home| seen.insert(*home)) {
            bricks.extend((0..8).map(|corner| home + (IVec3::new(corner, corner >> 1, corner >> 2) & 1)));
            if bricks.len() > Skin::MAX_BRICKS as usize {
                break;
            }
        }
        let pages: HashSet<IVec3> = bricks.iter().map(|brick| *brick >> 3).collect();
        Self { bricks: rounded_up(bricks.len() as u32), pages: pages.len() as u32 }
    }

    /// Room for particles anywhere in the survey's bounds, and some way outside them.
    pub fn expected(survey: &Survey, voxel: f32) -> Self {
        let in_bounds = (survey.bounds.size() / f64::from(8.0 * voxel) + 3.0).element_product();
        let bricks = rounded_up(((2.0 * in_bounds) as u32).min(survey.count.saturating_mul(8)).min(MAX_EXPECTED));
        Self { bricks, pages: bricks / 16 + 64 }
    }
}

/// The first brick that each particle touches, with most repeats left out.
fn homes_of(spheres: &[Vec4], inverse_voxel: f32) -> Vec<IVec3> {
    let mut recent = vec![IVec3::MAX; RECENT];
    let home = |sphere: &Vec4| -> IVec3 {
        (floor((sphere.truncate() * inverse_voxel).clamp(Vec3::splat(-FARTHEST), Vec3::splat(FARTHEST))) - 3) >> 3
    };
    let is_new = |home: &IVec3| {
        let place = home.x.wrapping_add(home.y.wrapping_mul(41)).wrapping_add(home.z.wrapping_mul(1213));
        std::mem::replace(&mut recent[place as usize % RECENT], *home) != *home
    };
    spheres.iter().map(home).filter(is_new).collect()
}

/// Several times faster than `Vec3::floor` on a processor that is only known to have SSE2.
fn floor(position: Vec3) -> IVec3 {
    let truncated = position.as_ivec3();
    truncated - IVec3::from(position.cmplt(truncated.as_vec3()))
}

/// To a quarter of an octave, so that the files of a sequence can mostly reuse each other's memory.
fn rounded_up(count: u32) -> u32 {
    count.max(8).next_multiple_of(count.max(8).next_power_of_two() / 8)
}
