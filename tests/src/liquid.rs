//! Simulated liquids, frame by frame.

use glam::Vec3;
use meniscus_player::Scene;

use crate::Studio;

/// The particles of one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Cloud(pub Vec<[Vec3; 2]>);

impl Studio {
    /// Simulates a scene up to a frame.
    pub fn cloud(&mut self, scene: &mut Scene, frame: u32) -> Cloud {
        let particles = scene.particles(&mut self.executor, frame).unwrap_or_else(|error| panic!("{error}"));
        assert!(particles.as_flattened().iter().all(|part| part.is_finite()), "frame {frame} has a NaN");
        Cloud(particles)
    }

    /// Loads a scene, and simulates it through some frames. It leaves out whitewater, which the liquid does not feel.
    pub fn clouds(&mut self, scene: &str, frames: impl IntoIterator<Item = u32>) -> Vec<Cloud> {
        let mut scene = self.load(scene, &["render.checkpoints=0", "liquid.0.whitewater.amount=0"]);
        frames.into_iter().map(|frame| self.cloud(&mut scene, frame)).collect()
    }
}

impl Cloud {
    /// Where its particles are.
    pub fn places(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().map(|[place, _]| *place)
    }

    /// The particles in some places.
    pub fn within(&self, is_in: impl Fn(Vec3) -> bool) -> Self {
        Self(self.0.iter().filter(|[place, _]| is_in(*place)).copied().collect())
    }

    /// The mean of a function of the place and the velocity.
    pub fn mean(&self, of: impl Fn(Vec3, Vec3) -> f32) -> f64 {
        assert!(!self.0.is_empty(), "there are no particles");
        self.0.iter().map(|&[place, velocity]| f64::from(of(place, velocity))).sum::<f64>() / self.0.len() as f64
    }

    /// The level of liquid that lies in upright columns on y = 0.
    pub fn level(&self) -> f64 {
        2.0 * self.mean(|place, _| place.y)
    }

    /// The root mean square.
    pub fn speed(&self) -> f64 {
        self.mean(|_, velocity| velocity.length_squared()).sqrt()
    }

    /// What it holds at a spacing.
    pub fn volume(&self, spacing: f64) -> f64 {
        self.0.len() as f64 * spacing.powi(3)
    }
}
