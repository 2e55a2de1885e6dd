//! Particles that a program holds.

use meniscus_pack::{Points, Problem, Result};

use super::{Particles, within_limit};

impl Particles {
    /// They are checked and thinned as a file's are.
    pub fn held(points: &Points) -> Result<Self> {
        let count = within_limit(points.positions.len() as u64)?;
        if let Some(list) = [&points.radii, &points.values].into_iter().find(|it| ![0, count].contains(&it.len())) {
            let given = list.len();
            return Err(Problem::new(format!("{count} particles have {given} radii or values. Give one for each")));
        }
        let mut particles = Self { positions: Vec::with_capacity(count), ..Self::default() };
        for (index, position) in points.positions.iter().enumerate() {
            let value = points.values.get(index..=index).unwrap_or_default();
            particles.push(*position, points.radii.get(index).copied(), value)?;
        }
        Ok(particles.without_piles())
    }
}
