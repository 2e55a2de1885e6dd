//! Foam that is born where the surface folds, and stays where it was made.
//!
//! Each point of the first tile remembers the greatest fold that it has had, fading at two even rates. So it forgets
//! all but a window of its past, and a frame at any time needs only that window's steps.

use std::f64::consts::TAU;

use glam::DVec2;

use super::Sea;
use crate::Uniforms;

/// These are as in `sea/memory.glsl`. How much each of the first cascades counts in a fold.
pub const FOLDING: [f64; 2] = [1.0, 0.5];
/// How long the strongest whitecap stays dense, and leaves lace, in seconds.
const LIVES: DVec2 = DVec2::new(2.5, 13.0);
/// The cover that each gives at a strength of 1.
const COVERS: DVec2 = DVec2::new(3.0, 0.5);
/// By how many of its deviations a fold passes the least that breaks, at a strength of 1.
const FULL_STRENGTH: f64 = 0.7;
/// By when the strongest is forgotten.
pub const WINDOW: f64 = 1.15 * LIVES.y + 0.25;
/// From one step of the memory to the next, in 120ths of a second.
pub const TICKS: u32 = 15;

/// The share of a sea that is under whitecaps (Monahan and O'Muircheartaigh 1980).
fn cover_under(wind: f64) -> f64 {
    3.84e-6 * wind.powf(3.41)
}

/// The fold at which crests must break to give that cover, and [`FULL_STRENGTH`], in deviations. By Rice's formula,
/// crests pass at the fold's mean `frequency`, with Rayleigh's heights.
pub fn breaking(wind: f64, foam: f64, frequency: f64) -> DVec2 {
    let white_time = |strength: f64| {
        let cover = |age: f64| (COVERS * (strength.min(1.0) - age / LIVES)).max_element().clamp(0.0, 1.0);
        (0..130).map(|step| 0.1 * cover(0.1 * f64::from(step))).sum::<f64>()
    };
    let times =
        Vec::from_iter((0..60).map(|step| 0.05 * f64::from(step)).map(|over| (over, white_time(over / FULL_STRENGTH))));
    let cover = |least: f64| {
        let crests = |height: f64| 0.05 * frequency.max(0.1) / TAU * height * (-0.5 * height * height).exp();
        times.iter().map(|(over, time)| crests(least + over) * time).sum::<f64>()
    };
    let wanted = -(1.0 - (foam * cover_under(wind)).min(0.5)).ln();
    let least = (50..800).map(|step| 0.01 * f64::from(step)).find(|&least| cover(least) <= wanted);
    DVec2::new(least.unwrap_or(8.0), FULL_STRENGTH)
}

impl Sea {
    /// Whether a crest ever breaks.
    pub fn has_whitecaps(&self, foam: f64) -> bool {
        self.states.iter().any(|(_, state)| foam * cover_under(state.figures.wind) > 1e-3)
    }

    pub fn memory_side(&self) -> u32 {
        2 * self.cascades.resolution
    }

    /// The uniforms of `sea/folding.glsl`, so long after the memory's last step.
    pub fn folding(&self, time: f64, since: f64) -> Uniforms {
        let breaking = [0, 1].map(|part| self.passage(time).figure(|it| it.breaking[part]));
        Uniforms::new().array("breaking", breaking).value("since", since).value("memory_side", self.memory_side())
    }
}
