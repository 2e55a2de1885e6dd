//! The sea that one wind gives: how high each mode is, and what follows from that.

use glam::DVec2;

use super::cascades::{CASCADES, Cascades, MOVING, Mode};
use super::spectrum::{Row, Spectrum, slope_under};
use super::whitecaps::{self, FOLDING};

/// Modes this near the middle of the first cascade stand for the mean of their cell, which a swell may be narrower than.
const COARSE: i32 = 24;
/// The greatest deviation of the surface's squeeze. It would loop at a squeeze of 1, which is then never seen.
const MOST_SQUEEZE: f64 = 0.185;

pub struct State {
    /// Of each cascade's modes, in metres.
    pub amplitudes: [Vec<f32>; CASCADES],
    pub figures: Figures,
    pub dominant: Option<Row>,
}

/// What is interpolated between two states.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub wind: f64,
    /// Significant.
    pub height: f64,
    /// How far water goes to and fro, over how far it goes up and down.
    pub chop: f64,
    /// What keeps the mean level where it was, as pinched crests would lower it.
    pub set_up: f64,
    /// The mean square slope of each cascade, and then of what is finer than them all.
    pub slopes: [f64; CASCADES + 1],
    /// The fold at which a crest breaks, and by how much more it is as white as can be.
    pub breaking: DVec2,
}

impl State {
    /// `foam` multiplies the cover of whitecaps.
    pub fn new(cascades: &Cascades, spectrum: &Spectrum, wind: f64, steepness: f64, foam: f64) -> Self {
        let variance_of = |cascade: usize, mode: &Mode| {
            let unit = cascades.unit(cascade);
            let side = if cascade == 0 && mode.cycles.abs().max_element() < COARSE { 6 } else { 1 };
            let within = |n: u32| (DVec2::new(f64::from(n % side), f64::from(n / side)) + 0.5) / f64::from(side) - 0.5;
            let sum: f64 = (0..side * side).map(|n| spectrum.density(mode.wave + unit.rotate(within(n)))).sum();
            sum * unit.length_squared() / f64::from(side * side)
        };
        let variances: [Vec<f64>; CASCADES] = std::array::from_fn(|cascade| {
            let own = |mode: &Mode| if mode.wave == DVec2::ZERO { 0.0 } else { variance_of(cascade, mode) };
            cascades.modes[cascade].iter().map(own).collect()
        });
        let sum = |cascade: usize, weight: &dyn Fn(&Mode) -> f64| -> f64 {
            std::iter::zip(&cascades.modes[cascade], &variances[cascade]).map(|(mode, it)| it * weight(mode)).sum()
        };
        let moving = |weight: &dyn Fn(&Mode) -> f64| (0..MOVING).map(|cascade| sum(cascade, weight)).sum::<f64>();
        let folding = |weight: &dyn Fn(&Mode) -> f64| {
            let of = |cascade| sum(cascade, &|mode| mode.wave.length_squared() * weight(mode));
            FOLDING.iter().enumerate().map(|(cascade, share)| share * share * of(cascade)).sum::<f64>().sqrt()
        };

        let mut slopes = [0.0; CASCADES + 1];
        (0..CASCADES).for_each(|cascade| slopes[cascade] = sum(cascade, &|mode| mode.wave.length_squared()));
        slopes[CASCADES] = (slope_under(wind) - slopes.iter().sum::<f64>()).max(0.0);
        let squeeze_along =
            |way: DVec2| moving(&|mode| (mode.wave.dot(way) * mode.wave.normalize_or_zero().dot(way)).powi(2));
        let squeeze = (0..8).map(|turn| squeeze_along(DVec2::from_angle(0.393 * f64::from(turn)))).fold(0.0, f64::max);
        let chop = (2.0 * steepness).min(MOST_SQUEEZE / squeeze.sqrt());
        let fold = folding(&|_| 1.0).max(1e-9);
        let figures = Figures {
            wind,
            height: 4.0 * (0..CASCADES).map(|cascade| sum(cascade, &|_| 1.0)).sum::<f64>().sqrt(),
            chop,
            set_up: chop * moving(&|mode| mode.wave.length()),
            slopes,
            breaking: fold * whitecaps::breaking(wind, foam, folding(&|mode| mode.frequency().powi(2)) / fold),
        };
        let amplitudes = variances.map(|all| Vec::from_iter(all.into_iter().map(|it| (2.0 * it).sqrt() as f32)));
        Self { amplitudes, figures, dominant: spectrum.dominant() }
    }
}

/// Two states, and how far the sea has gone from the first to the second.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    /// Their places among the sea's.
    pub numbers: [usize; 2],
    pub states: [&'a State; 2],
    pub share: f64,
}

impl Passage<'_> {
    pub fn figure(&self, of: impl Fn(&Figures) -> f64) -> f64 {
        let [from, to] = self.states.map(|state| of(&state.figures));
        from + self.share * (to - from)
    }

    pub fn amplitude(&self, cascade: usize, mode: usize) -> f64 {
        let [from, to] = self.states.map(|state| f64::from(state.amplitudes[cascade][mode]));
        from + self.share * (to - from)
    }
}
