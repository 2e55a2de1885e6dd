//! Particles that the scene file itself lists or scatters.

use glam::DVec3;
use meniscus_pack::{At, Result};

use super::Particles;
use meniscus_numbers::orbs::settings::Orbs;

impl Particles {
    pub fn written(orbs: &Orbs) -> Result<Self> {
        let mut particles = orbs.workload.as_ref().map(Self::workload).unwrap_or_default();
        for (index, &[x, y, z, radius]) in orbs.spheres.iter().enumerate() {
            particles.push(DVec3::new(x, y, z), Some(radius), &[]).at(index).at("spheres")?;
        }
        let Some(scatter) = &orbs.scatter else { return Ok(particles) };
        for (center, radius) in scatter.spheres(orbs.radius) {
            particles.push(center, Some(radius), &[]).at("scatter")?;
        }
        Ok(particles)
    }
}
