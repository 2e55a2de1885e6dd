//! From the keys of a look to the uniforms of `water/sample.glsl` and its styles.

use std::f64::consts::TAU;

use glam::{DVec2, DVec4, Vec3};
use meniscus_geometry::noise::random;
use meniscus_keys::{At, Problem, Result};

use super::settings::LookSettings;
use super::waves::GRAVITY;
use crate::Uniforms;

/// These three are as in `water/medium.glsl` and `water/ripples.glsl`.
const PATTERN_PERIOD: f64 = 512.0;
const CLOCK_PERIOD: f64 = 256.0;
const RIPPLES: u32 = 28;
/// The longest ripple over the shortest.
const RIPPLE_RANGE: f64 = 16.0;
/// Ripples at their true speed look frantic without the blur of a real shutter.
const RIPPLE_SLOWING: f64 = 0.55;

impl LookSettings {
    /// Those that stay the same from frame to frame. `heading` is the way that ripples mostly run.
    #[doc(hidden)]
    pub fn uniforms(&self, heading: DVec2) -> Result<Uniforms> {
        if !(2..=8).contains(&self.ramp.len()) {
            return Err(Problem::new(format!("a ramp has 2 to 8 colours, not {}", self.ramp.len())).at("ramp"));
        }
        Ok(Uniforms::new()
            .value("shallow", Vec3::from(self.shallow.0))
            .value("deep", Vec3::from(self.deep.0))
            .value("max_distance", self.max_distance)
            .value("absorption", Vec3::from(self.absorption))
            .value("turbidity", self.turbidity)
            .value("refraction", self.refraction)
            .value("glint", self.glint)
            .value("glow", self.glow)
            .value("edge_pixels", self.edge_pixels)
            .array("washes", self.ramp.iter().map(|wash| Vec3::from(wash.0)))
            .value("wash_count", self.ramp.len() as u32)
            .value("bleed", self.bleed)
            .array("trains", (0..RIPPLES).map(|index| ripple(index, self.ripples.wavelength, heading)))
            .value("ripple_strength", self.ripples.strength)
            .value("ripple_frequency", self.ripples.wavelength.recip())
            .value("rain", self.rain)
            .value("foam_color", self.foam.color.linear())
            .value("foam_distance", self.foam.distance)
            .value("foam_frequency", self.foam.scale.recip())
            .value("foam_softness", self.foam.softness)
            .value("foam_distortion", self.foam.distortion)
            .value("crest_foam", self.foam.crests)
            .value("caustic_strength", self.caustics.strength)
            .value("caustic_frequency", self.caustics.scale.recip())
            .value("caustic_depth", self.caustics.depth)
            .value("streak_heading", heading)
            .value("froth_frequency", 0.5 / self.foam.scale))
    }
}

/// The rest, for a camera over `origin`. `drift` is the velocity of foam.
pub fn drifting(origin: DVec2, drift: DVec2, time: f64) -> Uniforms {
    let uniforms =
        Uniforms::new().value("clock", time.rem_euclid(CLOCK_PERIOD)).value("ripple_origin", wrapped(origin));
    uniforms.value("ground_origin", wrapped(origin)).value("drift_origin", wrapped(origin - drift * time))
}

/// The same point of every pattern, within the first period.
pub fn wrapped(point: DVec2) -> DVec2 {
    point.rem_euclid(DVec2::splat(PATTERN_PERIOD))
}

/// One train of ripples, rounded so that it repeats with the patterns and the clock.
fn ripple(index: u32, longest: f64, heading: DVec2) -> DVec4 {
    let length = longest * RIPPLE_RANGE.powf(-f64::from(index) / f64::from(RIPPLES - 1));
    let turn = 1.7 * (2.0 * (0.618_034 * f64::from(index) + 0.5).fract() - 1.0);
    let per_metre = (DVec2::from_angle(turn).rotate(heading) / length * PATTERN_PERIOD).round() / PATTERN_PERIOD;
    let per_second = (RIPPLE_SLOWING * (GRAVITY / (TAU * length)).sqrt() * CLOCK_PERIOD).round() / CLOCK_PERIOD;
    per_metre.extend(per_second).extend(random(5, index).into())
}
