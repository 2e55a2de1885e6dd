//! How a sea's energy is shared among frequencies and directions.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::dispersion::Dispersion;
use crate::water::waves::{GRAVITY, ramp};

/// The rows of a spectrum that is made from a formula.
const ROWS: u32 = 240;
/// The wavenumber at which viscosity ends the ripples, in radians a metre.
const FINEST: f64 = 600.0;
/// Past this fetch, over the square of the wind's speed by gravity, a sea grows no more.
const FULLY_GROWN: f64 = 22_000.0;
/// How much JONSWAP raises the peak of a wind sea, and of a swell.
const PEAKEDNESS: [f64; 2] = [3.3, 7.0];
/// In radians. Narrower or wider spreads are drawn as these.
const SPREADS: [f64; 2] = [0.07, 1.15];
/// The most of a sea's variance that the wind's own short waves may be.
const MOST_CHOP: f64 = 0.1;

/// The waves of one frequency.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Radians a second.
    pub frequency: f64,
    /// Square metres for each radian a second.
    pub density: f64,
    /// The mean way that they travel.
    pub heading: DVec2,
    /// About that, in radians.
    pub spread: f64,
}

/// One system of waves, by rising frequency.
#[derive(Clone, Debug, Default)]
pub struct System(pub Vec<Row>);

/// All the systems of a sea.
pub struct Spectrum {
    systems: Vec<System>,
    water: Dispersion,
}

/// The mean square slope of a sea under a wind (Cox and Munk 1954).
pub fn slope_under(wind: f64) -> f64 {
    0.003 + 0.00512 * wind
}

fn geometric(from: f64, to: f64) -> impl Iterator<Item = f64> {
    (0..=ROWS).map(move |row| from * (to / from).powf(f64::from(row) / f64::from(ROWS)))
}

impl Row {
    /// Its density for each radian of direction, as cos²ˢ of half the turn (Longuet-Higgins et al. 1963).
    fn towards(&self, way: DVec2) -> f64 {
        let power = 2.0 / self.spread.clamp(SPREADS[0], SPREADS[1]).powi(2) - 1.0;
        let whole = (4.0 * PI / (power + 0.25 + 1.0 / (32.0 * power + 8.0))).sqrt();
        self.density * (0.5 + 0.5 * way.dot(self.heading)).max(0.0).powf(power) / whole
    }
}

impl System {
    /// JONSWAP's shape (Hasselmann et al. 1973), less what shallow water cannot hold (Bouws et al. 1985).
    fn jonswap(alpha: f64, peak: f64, peakedness: f64, water: Dispersion, aim: impl Fn(f64) -> (DVec2, f64)) -> Self {
        let row = |ratio: f64| {
            let (frequency, width) = (ratio * peak, if ratio < 1.0 { 0.07 } else { 0.09 });
            let raised = peakedness.powf((-0.5 * ((ratio - 1.0) / width).powi(2)).exp());
            let wavenumber = water.wavenumber(frequency);
            let saturated = GRAVITY * GRAVITY / frequency.powi(5);
            let shallow = 0.5 / (wavenumber.powi(3) * water.group_speed(wavenumber));
            let (heading, spread) = aim(ratio);
            Row {
                frequency,
                density: alpha * saturated.min(shallow) * (-1.25 / ratio.powi(4)).exp() * raised,
                heading,
                spread,
            }
        };
        Self(geometric(0.55, 6.0).map(row).collect())
    }

    /// Narrowest at its peak, and `spread` wide at twice that frequency (Mitsuyasu et al. 1975).
    fn blown(alpha: f64, peak: f64, heading: DVec2, spread: f64, water: Dispersion) -> Self {
        let power_at_peak = 2.0_f64.powf(2.5) * (2.0 / spread.clamp(SPREADS[0], SPREADS[1]).powi(2) - 1.0);
        Self::jonswap(alpha, peak, PEAKEDNESS[0], water, |ratio| {
            let power = power_at_peak * ratio.powi(5).min(ratio.powf(-2.5));
            (heading, (2.0 / (1.0 + power)).sqrt().min(spread.max(0.9)))
        })
    }

    /// The sea that a wind raises over a fetch.
    pub fn raised(wind: f64, fetch: f64, heading: DVec2, spread: f64, water: Dispersion) -> Self {
        let wind = wind.max(0.3);
        let reach = (GRAVITY * fetch / (wind * wind)).min(FULLY_GROWN);
        Self::blown(0.076 * reach.powf(-0.22), TAU * 3.5 * GRAVITY / wind * reach.powf(-0.33), heading, spread, water)
    }

    pub fn wind_sea(height: f64, period: f64, heading: DVec2, spread: f64, water: Dispersion) -> Self {
        Self::blown(1.0, TAU / period, heading, spread, water).of_height(height)
    }

    /// It has left its short waves behind.
    pub fn swell(height: f64, period: f64, heading: DVec2, spread: f64, water: Dispersion) -> Self {
        let whole = Self::jonswap(1.0, TAU / period, PEAKEDNESS[1], water, |_| (heading, spread));
        whole.weighted(|frequency| ramp(2.2, 1.2, frequency * period / TAU)).of_height(height)
    }

    /// Waves of about even steepness from a wavenumber on, which rises towards the ripples (Elfouhaily et al. 1997).
    fn chop(first: f64, heading: DVec2, water: Dispersion) -> Self {
        let row = |wavenumber: f64| {
            let steepness = (1.0 + ramp(1.5, 5.0, wavenumber.ln())) * ramp(0.5 * first, 1.5 * first, wavenumber);
            let density = steepness / (wavenumber.powi(3) * water.group_speed(wavenumber));
            Row { frequency: water.frequency(wavenumber), density, heading, spread: 0.8 }
        };
        Self(geometric(0.5 * first, FINEST).map(row).collect())
    }

    fn weighted(mut self, weight: impl Fn(f64) -> f64) -> Self {
        self.0.iter_mut().for_each(|row| row.density *= weight(row.frequency));
        self
    }

    fn of_height(self, height: f64) -> Self {
        let gain = (height / 4.0).powi(2) / self.variance();
        self.weighted(|_| gain)
    }

    /// Each row, with the variance that lies nearer to it than to the next.
    fn shares(&self) -> impl Iterator<Item = (&Row, f64)> {
        let beside = |index: usize| self.0[index.min(self.0.len() - 1)].frequency;
        let width = move |index: usize| (beside(index + 1) - beside(index.saturating_sub(1))) / 2.0;
        self.0.iter().enumerate().map(move |(index, row)| (row, row.density * width(index)))
    }

    pub fn variance(&self) -> f64 {
        self.shares().map(|(_, variance)| variance).sum()
    }

    fn slope(&self, water: Dispersion) -> f64 {
        self.shares().map(|(row, variance)| variance * water.wavenumber(row.frequency).powi(2)).sum()
    }

    fn peak(&self) -> Option<&Row> {
        self.0.iter().filter(|row| row.density > 0.0).max_by(|a, b| a.density.total_cmp(&b.density))
    }

    fn density(&self, frequency: f64, way: DVec2) -> f64 {
        let next = self.0.partition_point(|row| row.frequency <= frequency);
        let Some([low, high]) = next.checked_sub(1).and_then(|last| self.0.get(last..=next)) else { return 0.0 };
        let share = (frequency - low.frequency) / (high.frequency - low.frequency);
        (1.0 - share) * low.towards(way) + share * high.towards(way)
    }
}

impl Spectrum {
    /// The short waves of `main` give way to the wind's own, which bring the slope to Cox and Munk's. Its height stays.
    /// A measured system is kept up to its last row.
    pub fn new(
        main: System,
        is_measured: bool,
        swells: &[System],
        wind: f64,
        heading: DVec2,
        water: Dispersion,
    ) -> Self {
        let (variance, slope) = (main.variance(), slope_under(wind));
        let whole = variance + swells.iter().map(System::variance).sum::<f64>();
        let last = main.0.iter().rfind(|row| row.density > 0.0).filter(|_| is_measured);
        let handover = last.map(|row| row.frequency).or(main.peak().map(|row| 2.0 * row.frequency));
        // No wave outruns the wind, and a low sea has no room for long chop.
        let bounds = [GRAVITY / (wind * wind), (0.05 * slope / (MOST_CHOP * whole)).sqrt()];
        let first =
            bounds.into_iter().fold(handover.map_or(0.0, |it| water.wavenumber(it)), f64::max).min(0.1 * FINEST);

        let kept =
            |frequency| if is_measured { 1.0 } else { ramp(1.5 * first, 0.5 * first, water.wavenumber(frequency)) };
        let (main, chop) = (main.weighted(kept), System::chop(first, heading, water));
        let taken: f64 = swells.iter().chain([&main]).map(|system| system.slope(water)).sum();
        let gain = (slope - taken).max(0.1 * slope) / chop.slope(water);
        let chop = chop.weighted(|_| gain);
        let rest = ((variance - chop.variance()) / main.variance().max(f64::MIN_POSITIVE)).clamp(0.0, 2.0);
        Self { systems: [main.weighted(|_| rest), chop].into_iter().chain(swells.iter().cloned()).collect(), water }
    }

    /// The variance for each unit of area of wave vectors.
    pub fn density(&self, wave: DVec2) -> f64 {
        let (way, wavenumber) = wave.normalize_and_length();
        let frequency = self.water.frequency(wavenumber);
        let sum: f64 = self.systems.iter().map(|system| system.density(frequency, way)).sum();
        sum * self.water.group_speed(wavenumber) / wavenumber
    }

    pub fn variance(&self) -> f64 {
        self.systems.iter().map(System::variance).sum()
    }

    /// The wavelength that this share of the variance is longer than.
    pub fn wavelength_at(&self, share: f64) -> f64 {
        let mut rows = Vec::from_iter(self.systems.iter().flat_map(System::shares));
        rows.sort_by(|a, b| a.0.frequency.total_cmp(&b.0.frequency));
        let mut left = share * self.variance();
        let found = rows.into_iter().find(|(_, variance)| {
            left -= variance;
            left <= 0.0
        });
        found.map_or(1.0, |(row, _)| TAU / self.water.wavenumber(row.frequency))
    }

    /// The peak of the system that carries the most power.
    pub fn dominant(&self) -> Option<Row> {
        let peaks = self.systems.iter().filter_map(|system| Some((*system.peak()?, system.variance())));
        peaks.max_by(|a, b| (a.1 / a.0.frequency).total_cmp(&(b.1 / b.0.frequency))).map(|(row, _)| row)
    }
}
