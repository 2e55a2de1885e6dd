//! The sizes that a group's keys leave to its particles.

use glam::DVec3;
use meniscus_geometry::noise::random;
use rayon::prelude::*;

use super::Skin;
use super::settings::{Orbs, Scatter};

/// With the default blend, orbs this large for their spacing leave no holes.
const RADIUS_PER_SPACING: f64 = 0.74;
/// For a particle with no neighbour to measure by.
const LONE_RADIUS: f64 = 0.5;
/// Moving orbs lie about this many radii apart where they have gathered.
const SPACING_PER_RADIUS: f64 = 1.7;
/// The spacing is measured round about this many particles.
const SPACING_SAMPLES: usize = 101;
/// The share of its ellipsoid that a scatter fills if no radius is given.
const DEFAULT_FILL: f64 = 0.05;

pub struct Sizing {
    /// Of particles that have none, or else their mean.
    pub radius: f64,
    pub blend: f32,
    pub skin: Option<Skin>,
}

impl Sizing {
    /// The positions, any radii, and the spacing are the source's, before `scale`.
    pub fn new(orbs: &Orbs, positions: &[DVec3], radii: &[f64], known_spacing: Option<f64>) -> Self {
        let wants_skin = orbs.wants_skin(!radii.is_empty());
        let measured = || known_spacing.or_else(|| Skin::spacing_of(positions)).map(|spacing| spacing * orbs.scale);
        let spacing = orbs.skin.spacing.map(f64::from).filter(|_| wants_skin);
        let spacing = spacing.or_else(|| (wants_skin && orbs.motion.is_none()).then(measured)?);
        let from_spacing = || match spacing {
            Some(spacing) => Some(f64::from(Skin::RADIUS_PER_SPACING) * spacing),
            None => nearest_spacing(positions).map(|spacing| RADIUS_PER_SPACING * spacing * orbs.scale),
        };
        let emitted = orbs.motion.as_ref().and_then(|motion| motion.emitter.first()).map(|it| f64::from(it.radius));
        let radius = match radii.len() {
            0 => orbs.radius.or_else(from_spacing).or(emitted).unwrap_or(LONE_RADIUS),
            count => orbs.scale * radii.iter().sum::<f64>() / count as f64,
        };
        let skin = wants_skin.then(|| {
            let mut skin = Skin::new(spacing.unwrap_or(SPACING_PER_RADIUS * radius).max(1e-9) as f32);
            (skin.smoothness, skin.detail) = (orbs.skin.smoothness, orbs.skin.detail);
            skin
        });
        let blend = orbs.blend.unwrap_or(if wants_skin && orbs.motion.is_none() { 0.0 } else { radius as f32 });
        Self { radius, blend, skin }
    }
}

impl Scatter {
    /// Each centre and radius.
    #[doc(hidden)]
    pub fn spheres(&self, radius: Option<f64>) -> impl Iterator<Item = (DVec3, f64)> {
        let half = DVec3::from(self.extent) / 2.0;
        let radius = radius.unwrap_or((DEFAULT_FILL / f64::from(self.count)).cbrt() * half.max_element());
        let signed = |index: u32| 2.0 * f64::from(random(self.seed, index)) - 1.0;
        let in_cube = (0..)
            .map(move |index| (DVec3::from([0, 1, 2].map(|axis| signed(4 * index + axis))), signed(4 * index + 3)));
        let in_ball = in_cube.filter(|(point, _)| point.length() <= 1.0).take(self.count as usize);
        in_ball.map(move |(point, size)| (point * half, radius * (1.0 + 0.3 * size)))
    }
}

/// The median distance to the nearest particle that is somewhere else.
fn nearest_spacing(positions: &[DVec3]) -> Option<f64> {
    let nearest =
        |from: &DVec3| positions.iter().map(|to| from.distance_squared(*to)).filter(|it| *it > 0.0).reduce(f64::min);
    let sample = positions.par_iter().step_by(positions.len().div_ceil(SPACING_SAMPLES).max(1));
    let mut squares: Vec<_> = sample.filter_map(nearest).collect();
    squares.sort_by(f64::total_cmp);
    squares.get(squares.len() / 2).map(|square| square.sqrt())
}

#[test]
fn the_spacing_of_a_lattice_ignores_repeated_points() {
    let twice: Vec<_> = (0..250).map(|n| 0.25 * glam::IVec3::new(n % 5, n / 5 % 5, n / 25 % 5).as_dvec3()).collect();
    assert_eq!(nearest_spacing(&twice), Some(0.25));
    assert_eq!(nearest_spacing(&[DVec3::ONE; 3]), None);
}
