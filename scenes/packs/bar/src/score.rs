//! How well a drink was made.

use crate::contents::Contents;
use crate::settings::Garnish;

const LEVEL_POINTS: f64 = 80.0;
const GARNISH_POINTS: f64 = 20.0;
/// Lost for spilling as much as the cup holds.
const SPILL_POINTS: f64 = 200.0;
/// The miss that still counts as on the line, and the one that earns nothing, as shares of the cup's depth.
const MISSES: [f64; 2] = [0.015, 0.25];

pub struct Score {
    /// Out of 100.
    pub points: u32,
    pub is_on_line: bool,
    pub remark: &'static str,
}

impl Score {
    /// A glass with no line is judged against its brim.
    pub fn of(contents: &Contents) -> Self {
        let (profile, (_, garnish)) = (&contents.cup.profile, contents.garnish);
        if contents.bands.is_empty() {
            return Self { points: 0, is_on_line: false, remark: "nothing to drink" };
        }
        let miss = (contents.level - profile.floor) / (profile.brim - profile.floor) - contents.line.unwrap_or(1.0);
        let is_on_line = miss.abs() <= MISSES[0];
        let is_garnished = contents.order.map_or(garnish != Garnish::None, |order| order == garnish);

        let accuracy = ((MISSES[1] - miss.abs()) / (MISSES[1] - MISSES[0])).clamp(0.0, 1.0);
        let spill = contents.spilled / profile.volume_below(profile.brim);
        let points = LEVEL_POINTS * accuracy + GARNISH_POINTS * f64::from(is_garnished) - SPILL_POINTS * spill;
        let remark = match () {
            () if spill > 1e-4 => "spilled",
            () if !is_on_line && miss > 0.0 => "over the line",
            () if !is_on_line => "under the line",
            () if !is_garnished => "mind the garnish",
            () => "perfect!",
        };
        Self { points: points.round() as u32, is_on_line, remark }
    }
}
