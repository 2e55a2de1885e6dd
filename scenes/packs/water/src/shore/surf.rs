//! The waves of the shallows. `shore/surf.glsl` is its twin, and adds a curling lip and the lumps of whitewater.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3, DVec4, Vec3Swizzles};

use super::chart::{BREAKING, OWN_DEPTH};
use meniscus_numbers::water::waves::{ramp, sin_cos, turns_of};

/// Slow waves that make each crest differ from the last, and along itself: radians for each of the phase, radians for
/// each wavelength across, and a size. The first three change the height, and the next two the phase. The last three
/// give the front lobes by the shore.
pub const SETS: [DVec3; 8] = [
    DVec3::new(0.137, 0.9, 0.22),
    DVec3::new(0.322, -2.3, 0.15),
    DVec3::new(0.526, 4.7, 0.1),
    DVec3::new(0.213, 1.7, 0.45),
    DVec3::new(0.435, -3.4, 0.22),
    DVec3::new(0.21, 37.0, 0.6),
    DVec3::new(0.34, -89.0, 0.3),
    DVec3::new(0.47, 233.0, 0.11),
];
/// The mean wave's height over the significant one.
const MEAN_HEIGHT: f64 = 0.75;
/// What is left of a wave's height once it has become a bore.
const BORE: f64 = 0.62;
/// How far a breaking crest leans forward, in its heights.
const LEAN: f64 = 0.5;
/// How high a bore runs up the sand, in its heights.
const RUN_UP: f64 = 2.2;
/// The water that the backwash leaves, in metres.
const FILM: f64 = 0.025;
/// The periods for which that would last at the foot of the run-up. At its top it is gone at once.
const DRYING: f64 = 1.9;

/// One point of a chart.
#[derive(Clone, Copy)]
pub struct Sounding {
    pub wave: DVec4,
    pub way: DVec4,
    pub bed: DVec4,
    /// Along the crests of the open sea, in wavelengths.
    pub across: f64,
}

pub struct Surf {
    pub offset: DVec3,
    /// Of the open sea's first cascade, and of its others.
    pub gains: DVec2,
}

/// From 0 in the trough to 1 on the crest, which is narrower as `sharpness` grows.
fn hump(cosine: f64, sharpness: f64) -> f64 {
    let trough = (-2.0 * sharpness).exp();
    ((sharpness * (cosine - 1.0)).exp() - trough) / (1.0 - trough)
}

fn mean_of_hump(sharpness: f64) -> f64 {
    (4.0 + TAU * sharpness * sharpness / (sharpness + 1.2)).sqrt().recip()
}

impl Sounding {
    /// `turned` is how far the waves have turned since time zero, and `heights` the significant one now and at most.
    pub fn surf(&self, turned: f64, heights: DVec2) -> Surf {
        let ([phase, gain, survivor, depth], [_, _, share, shelter]) = (self.wave.to_array(), self.way.to_array());
        let (own, open) = sin_cos(FRAC_PI_2 * share);
        if share <= 0.0 {
            return Surf { offset: DVec3::ZERO, gains: DVec2::new(shelter, 0.5 + 0.5 * shelter) };
        }
        let set = |set: &DVec3| set.z * sin_cos(set.x * (phase - turned) + set.y * self.across).0;
        let unbroken = MEAN_HEIGHT * heights.x * (1.0 + SETS[..3].iter().map(set).sum::<f64>());
        let wave = self.way.truncate().truncate();
        let mut lead = SETS[3..5].iter().map(set).sum::<f64>();
        let lobing = ramp(0.65 * heights.y, 0.1 * heights.y, depth) * (wave.length() * heights.y).min(1.0);
        if lobing > 0.0 {
            lead += lobing * SETS[5..].iter().map(set).sum::<f64>();
        }
        let ahead = TAU * turns_of(phase - turned + lead);

        let (excess, room) =
            (unbroken / survivor.max(1e-6), BREAKING * DVec2::new(depth.max(0.0), OWN_DEPTH * heights.y).length());
        let height = gain * unbroken.min(survivor * (1.0 - (1.0 - BORE) * ramp(1.1, 1.7, excess)));
        let nearness = (gain * unbroken.min(survivor) / room).min(1.0);
        let steep = nearness.powi(4);
        let back = 0.05 + nearness * nearness * (2.5 - 2.0 * ramp(1.1, 2.0, excess));
        let front = back + steep * (2.8 - 2.0 * ramp(1.25, 1.7, excess)) / ((wave.length() * height).powi(2) + 0.007);
        let (sine, cosine) = sin_cos(ahead);
        let hump = hump(cosine, if ahead > 0.0 { front } else { back });

        let (run_up, land) = (RUN_UP * height + 1e-6, (-depth).max(0.0));
        let ashore = ramp(OWN_DEPTH * heights.y, 0.0, depth);
        let mut rise = height * (hump - (1.0 - ashore) * 0.5 * (mean_of_hump(front) + mean_of_hump(back)));
        let climb = (land / run_up).min(1.15);
        rise = (rise - height * climb) * (1.0 - 0.7 * ramp(0.0, 0.4, climb));
        let thickness = rise + depth.max(0.0);
        let age = f64::from(u8::from(ahead > 0.0)) - ahead / TAU;
        let film = FILM * (ramp(-0.1, 0.3, DRYING * (1.0 - climb) - age) * 1.5 - 0.5);
        rise = rise.max(film - depth.max(0.0)) + self.bed.y * climb * run_up;

        let sway = height * (LEAN * steep * hump * hump - 0.5 * (1.0 - nearness).powi(2) * sine) * (1.0 - ashore);
        let fine = (0.5 + 0.5 * shelter) * (1.0 - share * (1.0 - ramp(0.0, 0.8 * heights.y, thickness)));
        Surf {
            offset: own * (sway * wave / wave.length().max(1e-6)).extend(rise).xzy(),
            gains: DVec2::new(open * shelter, fine),
        }
    }
}
