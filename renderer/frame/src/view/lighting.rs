//! The sun and the sky.

use glam::{DVec2, Vec3};
use meniscus_graph::Bindings;

/// Tiles of the cloud texture that pass in a second.
const CLOUD_DRIFT: DVec2 = DVec2::new(0.0006, 0.0002);
/// The sine of the angle below the horizon, about 2°, by which the sun has given its last light.
const SUNSET: f32 = 0.035;

/// The sun and the sky. Colours are linear; a white matt surface that faces a light of 1 shows as 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// A unit vector towards the sun.
    pub sun_direction: Vec3,
    /// The sun's colour and strength.
    pub sun_color: Vec3,
    /// The sky straight up.
    pub zenith: Vec3,
    /// The sky at the horizon.
    pub horizon: Vec3,
    /// The share of the sky under cloud.
    pub clouds: f32,
    /// Haze for each metre.
    pub haze: f32,
    /// Replaces the sky with one colour, which reaches the screen as written.
    pub plain_sky: Option<Vec3>,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            sun_direction: Vec3::new(0.48, 0.64, 0.6),
            sun_color: Vec3::new(1.3, 1.2, 1.05),
            zenith: Vec3::new(0.05, 0.2, 0.6),
            horizon: Vec3::new(0.75, 0.78, 0.8),
            clouds: 0.35,
            haze: 0.0004,
            plain_sky: None,
        }
    }
}

impl Lighting {
    /// The sun's colour, dimmed as it sets.
    pub(crate) fn sunlight(&self) -> Vec3 {
        self.sun_color * (1.0 + self.sun_direction.y / SUNSET).clamp(0.0, 1.0)
    }

    pub(crate) fn bindings(&self, time: f64) -> Bindings {
        Bindings::new()
            .value("sun_direction", self.sun_direction)
            .value("sun_color", self.sunlight())
            .value("zenith", self.plain_sky.unwrap_or(self.zenith))
            .value("horizon", self.plain_sky.unwrap_or(self.horizon))
            .value("clouds", self.clouds)
            .value("haze", self.haze)
            .value("plain_sky", self.plain_sky.is_some())
            .value("cloud_offset", (CLOUD_DRIFT * time).fract())
    }
}
