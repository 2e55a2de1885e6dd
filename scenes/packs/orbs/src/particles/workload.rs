//! The standard particles of the benchmarks.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use meniscus_frame::noise::random;

use super::{Particles, splash};
use meniscus_numbers::orbs::settings::{Flaw, Workload, WorkloadKind};

/// Half the extents of the box that the cloud and the stream span, in metres.
const HALF_BOX: DVec3 = DVec3::new(1.6, 0.9, 0.9);
const CLOUD_FILL: f64 = 0.05;
const STREAM_FILL: f64 = 0.6;
const TUBE_RADIUS: f64 = 0.22;
const COIL_RADIUS: f64 = 0.6;
const TURNS: f64 = 2.5;
/// Radii differ from their mean by up to this share.
const RADIUS_VARIATION: f64 = 0.3;
const STRAY_DISTANCE: f64 = 1000.0;
/// The ratio of the largest radius to the smallest under [`Flaw::Spread`].
const SPREAD: f64 = 100.0;

impl Particles {
    pub fn workload(workload: &Workload) -> Self {
        let mut particles = match workload.kind {
            WorkloadKind::Splash => splash::particles(workload.count as usize),
            _ => Self::strewn(workload),
        };
        if workload.flaw == Flaw::Stray {
            particles.positions[0].x += STRAY_DISTANCE;
        }
        particles
    }

    fn strewn(workload: &Workload) -> Self {
        let volume = match workload.kind {
            WorkloadKind::Cloud => CLOUD_FILL * 8.0 * HALF_BOX.element_product(),
            _ => STREAM_FILL * PI * TUBE_RADIUS.powi(2) * (2.0 * HALF_BOX.x).hypot(TAU * TURNS * COIL_RADIUS),
        };
        let mean_radius = (volume / f64::from(workload.count) * 3.0 / (4.0 * PI)).cbrt();
        let orb = |index: u32| {
            let [size, a, b, c, d] = [0, 1, 2, 3, 4].map(|stream| f64::from(random(stream + 1, index)));
            let position = match workload.kind {
                WorkloadKind::Cloud => HALF_BOX * (2.0 * DVec3::new(a, b, c) - 1.0),
                _ => on_coil(a) + TUBE_RADIUS * b.cbrt() * direction(c, d),
            };
            (position, mean_radius * relative_radius(size, workload.flaw))
        };
        let (positions, radii) = (0..workload.count).map(orb).unzip();
        Self { positions, radii, ..Self::default() }
    }
}

/// A spread gives each octave of size the same volume, as in a spray, and keeps the whole volume as it was.
fn relative_radius(chance: f64, flaw: Flaw) -> f64 {
    if flaw != Flaw::Spread {
        return 1.0 + RADIUS_VARIATION * (2.0 * chance - 1.0);
    }
    (3.0 * SPREAD.ln() * (1.0 - chance * (1.0 - SPREAD.powi(-3)))).cbrt().recip()
}

fn on_coil(along: f64) -> DVec3 {
    let (sin, cos) = (TAU * TURNS * along).sin_cos();
    DVec3::new(HALF_BOX.x * (2.0 * along - 1.0), COIL_RADIUS * sin, COIL_RADIUS * cos)
}

/// Spreads two chances evenly over the sphere.
fn direction(height: f64, turn: f64) -> DVec3 {
    let y = 2.0 * height - 1.0;
    let (sin, cos) = (TAU * turn).sin_cos();
    DVec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt() + DVec3::Y * y
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cloud_fills_a_twentieth_of_its_box_however_its_radii_spread() {
        for (flaw, least_ratio) in [(Flaw::None, 1.8), (Flaw::Spread, 50.0)] {
            let mut workload = Workload::default();
            (workload.count, workload.flaw) = (1_000_000, flaw);
            let radii = Particles::workload(&workload).radii;
            let fill = radii.iter().map(|radius| 4.0 / 3.0 * PI * radius.powi(3)).sum::<f64>() / (3.2 * 1.8 * 1.8);
            assert!((fill / 0.05 - 1.0).abs() < 0.15, "{fill}");
            assert!(
                radii.iter().copied().fold(0.0, f64::max) / radii.iter().copied().fold(1.0, f64::min) > least_ratio
            );
        }
    }
}
