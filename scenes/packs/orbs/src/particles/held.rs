//! Particles that a program holds.

use glam::DVec3;
use meniscus_numbers::orbs::BATCH;
use meniscus_pack::{Points, Problem, Result};
use rayon::prelude::*;

use super::piles::suspects;
use super::{Attribute, MAX_COORDINATE, Particles, within_limit};

/// The lists of some particles, wherever they are kept.
#[derive(Clone, Copy, Default)]
pub struct Listed<'a> {
    pub positions: &'a [DVec3],
    pub radii: &'a [f64],
    pub attribute: &'a [f64],
    pub carried: &'a [Attribute],
    pub spacing: Option<f64>,
}

impl Particles {
    pub fn listed(&self) -> Listed<'_> {
        let Self { positions, radii, attribute, carried, spacing, .. } = self;
        Listed { positions, radii, attribute, carried, spacing: *spacing }
    }

    /// Lends a program's points to `read`. They are copied only to name a fault, or to thin a pile.
    pub fn lend<T>(points: &Points, read: impl FnOnce(Listed) -> T) -> Result<T> {
        let Points { positions, radii, values, .. } = points;
        let count = within_limit(positions.len() as u64)?;
        if let Some(list) = [radii, values].into_iter().find(|it| ![0, count].contains(&it.len())) {
            let given = list.len();
            return Err(Problem::new(format!("{count} particles have {given} radii or values. Give one for each")));
        }
        let are_near = |batch: &[DVec3]| batch.iter().all(|it| it.abs().cmple(DVec3::splat(MAX_COORDINATE)).all());
        let are_sound =
            positions.par_chunks(BATCH).all(are_near) && radii.iter().all(|it| (0.0..=MAX_COORDINATE).contains(it));
        Ok(match are_sound && suspects(positions).is_empty() {
            true => read(Listed { positions, radii, attribute: values, ..Listed::default() }),
            false => read(Self::copied(points)?.listed()),
        })
    }

    pub fn copied(points: &Points) -> Result<Self> {
        let mut particles = Self::default();
        for (index, position) in points.positions.iter().enumerate() {
            let value = points.values.get(index..=index).unwrap_or_default();
            particles.push(*position, points.radii.get(index).copied(), value)?;
        }
        Ok(particles.without_piles())
    }
}
