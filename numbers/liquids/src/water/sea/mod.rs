//! A sea from its spectrum. The GPU sums its waves into maps, and the CPU sums the same waves for queries.

pub mod cascades;
mod dispersion;
mod patchwork;
mod snapshots;
pub mod spectrum;
mod state;
mod weather;
pub mod whitecaps;

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

use self::cascades::{CASCADES, Cascades, MOVING, REACH, TWIST};
pub use self::dispersion::Dispersion;
use self::snapshots::Snapshots;
use self::state::{Passage, State};
pub use self::weather::{check_keys, check_waves};
use crate::Uniforms;
use crate::water::waves::{Scale, Wave, WaveField, ramp};

/// No crest rises by more than this many significant heights: five deviations of the surface.
const HIGHEST_CREST: f64 = 1.25;

pub struct Sea {
    pub cascades: Cascades,
    /// Each with its time, in order.
    states: Vec<(f64, State)>,
    snapshots: Snapshots,
    /// The way that the wind blows.
    heading: DVec2,
    /// The wavelength that half of its greatest state's variance is longer than.
    wavelength: f64,
}

/// The waves that a shore meets.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// In radians a second.
    pub frequency: f64,
    pub heading: DVec2,
    /// The greatest significant height.
    pub height: f64,
}

impl Sea {
    fn passage(&self, time: f64) -> Passage<'_> {
        let next = self.states.partition_point(|(start, _)| *start <= time);
        let numbers = [next.saturating_sub(1), next.min(self.states.len() - 1)];
        let [(from, first), (to, second)] = numbers.map(|it| &self.states[it]);
        Passage { numbers, states: [first, second], share: if to > from { ramp(*from, *to, time) } else { 0.0 } }
    }

    /// The phase and the turns of every mode.
    pub fn rhythms(&self) -> Vec<[u32; 2]> {
        self.cascades.modes.iter().flatten().map(|mode| [mode.phase, mode.turns]).collect()
    }

    /// Those of every mode, for each state.
    pub fn amplitudes(&self) -> impl Iterator<Item = Vec<f32>> {
        self.states.iter().map(|(_, state)| state.amplitudes.concat())
    }

    /// The uniforms of `sea/columns.comp`, and the numbers of the two states that it reads.
    pub fn modes(&self, time: f64) -> (Uniforms, [usize; 2]) {
        let passage = self.passage(time);
        let uniforms = Uniforms::new().value("clock", cascades::clock(time)).value("tile_width", self.cascades.width);
        (uniforms.value("chop", passage.figure(|it| it.chop)).value("passage", passage.share), passage.numbers)
    }

    pub fn wind(&self, time: f64) -> f64 {
        self.passage(time).figure(|it| it.wind)
    }

    /// Significant.
    pub fn height(&self, time: f64) -> f64 {
        self.passage(time).figure(|it| it.height)
    }

    pub fn greatest_height(&self) -> f64 {
        self.greatest().figures.height
    }

    fn greatest(&self) -> &State {
        let states = self.states.iter().map(|(_, state)| state);
        states.max_by(|a, b| a.figures.height.total_cmp(&b.figures.height)).expect("a sea has a state")
    }

    pub fn arrival(&self) -> Option<Arrival> {
        let State { dominant, figures, .. } = self.greatest();
        dominant.map(|row| Arrival { frequency: row.frequency, heading: row.heading, height: figures.height })
    }

    /// Its shortest moving waves are about flat over this distance, in metres.
    pub fn tolerance(&self) -> f64 {
        (0.06 * self.cascades.width / (f64::from(REACH) * TWIST.length_squared())).min(0.01)
    }

    /// The particle that rests at a point, with each moving cascade multiplied by its gain.
    pub fn wave(&self, rest: DVec2, time: f64, gains: [f64; MOVING]) -> Wave {
        let (passage, width) = (self.passage(time), self.cascades.width);
        let chop = passage.figure(|it| it.chop);
        let mut wave = Wave::CALM;
        wave.offset.y = gains[0] * passage.figure(|it| it.set_up);
        for patch in patchwork::patches(rest / width) {
            let uv = patch.uv - patch.uv.floor();
            let places = [uv, TWIST.rotate(uv), TWIST.rotate(TWIST.rotate(uv))];
            for (cascade, gain) in gains.into_iter().enumerate().filter(|(_, gain)| *gain > 1e-6) {
                let motion =
                    self.snapshots.motion(&self.cascades, cascade, places[cascade], time, |time| self.passage(time));
                let size = gain * DVec3::new(chop, 1.0, chop);
                let (offset, [along_u, along_v]) =
                    (size * motion.offset.as_dvec3(), motion.along.map(|it| size * it.as_dvec3()));
                let (u, gradient) = (patch.weight * self.cascades.unit(cascade) / TAU, patch.gradient / width);
                wave.offset += patch.weight * offset;
                wave.velocity += patch.weight * size * motion.velocity.as_dvec3();
                wave.along_x += u.x * along_u - u.y * along_v + gradient.x * offset;
                wave.along_z += u.y * along_u + u.x * along_v + gradient.y * offset;
            }
        }
        wave
    }
}

impl WaveField for Sea {
    fn scale(&self) -> Scale {
        let shortest = self.cascades.width / (f64::from(REACH) * TWIST.length());
        let swing = HIGHEST_CREST * self.greatest_height();
        Scale { swing, shortest: shortest.min(0.25 * self.wavelength), longest: self.wavelength }
    }

    fn at(&self, rest: DVec2, time: f64) -> Wave {
        self.wave(rest, time, [1.0; MOVING])
    }

    fn guess(&self, ground: DVec2, time: f64) -> (DVec2, f64) {
        let swell = self.wave(ground, time, [1.0, 0.0, 0.0]);
        (
            ground - swell.correction(swell.offset.xz()).clamp_length_max(2.0 * swell.offset.xz().length()),
            self.tolerance(),
        )
    }

    fn uniforms(&self, origin: DVec2, time: f64) -> Uniforms {
        let (passage, tiles) = (self.passage(time), origin / self.cascades.width);
        Uniforms::new()
            .array("windings", patchwork::windings(tiles))
            .value("tile_origin", tiles - tiles.floor())
            .value("tile_width", self.cascades.width)
            .value("set_up", passage.figure(|it| it.set_up))
            .array("cascade_slopes", (0..CASCADES).map(|cascade| passage.figure(|it| it.slopes[cascade])))
            .value("finer_slope", passage.figure(|it| it.slopes[CASCADES]))
            .value("sea_height", passage.figure(|it| it.height))
            .value("wind_heading", self.heading)
            .value("wind_speed", passage.figure(|it| it.wind))
    }
}

#[cfg(test)]
mod tests;
