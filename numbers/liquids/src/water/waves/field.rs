//! What every kind of waves gives.

use crate::Uniforms;
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles};

/// Waves on open water, as a function of place and time. `open_water_at` in `water/waves.glsl` is its twin.
pub trait WaveField: Send + Sync {
    fn scale(&self) -> Scale;

    /// The particle that rests at `(x, z)`.
    fn at(&self, rest: DVec2, time: f64) -> Wave;

    /// Cheaply, about where the particle that is over `(x, z)` rests, and how near to that point a search is to take
    /// it, in metres.
    fn guess(&self, ground: DVec2, _time: f64) -> (DVec2, f64) {
        (ground, 1e-6)
    }

    /// What its twin reads, for coordinates that start at `origin`.
    fn uniforms(&self, origin: DVec2, time: f64) -> Uniforms;
}

/// In metres.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The farthest that a crest rises.
    pub swing: f64,
    /// Of the wavelengths.
    pub shortest: f64,
    pub longest: f64,
}

/// What the waves do to one particle of the calm surface.
#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub offset: DVec3,
    pub velocity: DVec3,
    /// How its position changes with its place of rest.
    pub along_x: DVec3,
    pub along_z: DVec3,
}

impl Wave {
    pub const CALM: Self = Self { offset: DVec3::ZERO, velocity: DVec3::ZERO, along_x: DVec3::X, along_z: DVec3::Z };

    /// How far its place of rest has to move for it to move by `miss`: one step of Newton's method.
    pub fn correction(&self, miss: DVec2) -> DVec2 {
        DMat2::from_cols(self.along_x.xz(), self.along_z.xz()).inverse() * miss
    }

    pub fn normal(&self) -> DVec3 {
        self.along_z.cross(self.along_x).normalize()
    }
}
