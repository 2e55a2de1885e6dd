//! Particles that the scene file itself lists or scatters.

use glam::DVec3;
use meniscus_frame::noise::random;
use meniscus_pack::{At, Result};

use super::Particles;
use crate::settings::Orbs;

/// The share of its ellipsoid that a scatter fills if no radius is given.
const DEFAULT_FILL: f64 = 0.05;

impl Particles {
    pub fn written(orbs: &Orbs) -> Result<Self> {
        let mut particles = orbs.workload.as_ref().map(Self::workload).unwrap_or_default();
        for (index, &[x, y, z, radius]) in orbs.spheres.iter().enumerate() {
            particles.push(DVec3::new(x, y, z), Some(radius), &[]).at(index).at("spheres")?;
        }
        let Some(scatter) = &orbs.scatter else { return Ok(particles) };
        let half = DVec3::from(scatter.extent) / 2.0;
        let radius = orbs.radius.unwrap_or((DEFAULT_FILL / f64::from(scatter.count)).cbrt() * half.max_element());
        let signed = |index: u32| 2.0 * f64::from(random(scatter.seed, index)) - 1.0;
        let in_cube =
            (0..).map(|index| (DVec3::from([0, 1, 2].map(|axis| signed(4 * index + axis))), signed(4 * index + 3)));
        for (point, size) in in_cube.filter(|(point, _)| point.length() <= 1.0).take(scatter.count as usize) {
            particles.push(point * half, Some(radius * (1.0 + 0.3 * size)), &[]).at("scatter")?;
        }
        Ok(particles)
    }
}
