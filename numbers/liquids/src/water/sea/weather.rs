//! From the keys of waves and wind to a sea.

use meniscus_keys::{At, Problem, Result, at_most};

use super::Sea;
use super::cascades::Cascades;
use super::dispersion::Dispersion;
use super::snapshots::Snapshots;
use super::spectrum::{Spectrum, System};
use super::state::State;
use crate::water::settings::{WaveKind, WaveSettings, Wind, heading_of};

const MAX_SWELLS: usize = 8;
const MAX_KEYS: usize = 8;
const MAX_WIND: f64 = 50.0;
/// In metres.
const FETCH: f64 = 1e5;
/// A wind sea's peak period over the root of its height.
const PERIOD_BY_HEIGHT: f64 = 4.5;
/// The first tile holds this many of the waves that a twentieth of the variance is longer than.
const WAVES_ACROSS: f64 = 5.0;
/// In metres. The last cascade of a narrower one would be finer than any ripple.
const LEAST_WIDTH: f64 = 400.0;

pub fn check_keys(wind: &Wind) -> Result<()> {
    at_most(MAX_KEYS, "keys", &wind.keys)?;
    let refuse = |key: usize, message: String| Err(Problem::new(message).at(key).at("keys"));
    for (key, &[time, speed]) in wind.keys.iter().enumerate() {
        if speed > MAX_WIND {
            return refuse(key, format!("the speed is {speed}. Give a time, and then a speed of up to {MAX_WIND} m/s"));
        }
        if key > 0 && time <= wind.keys[key - 1][0] {
            return refuse(key, "it is no later than the key before. Put the keys in order of time".into());
        }
    }
    Ok(())
}

pub fn check_waves(waves: &WaveSettings) -> Result<()> {
    let given = [
        ("file", waves.file.is_some()),
        ("fetch", waves.fetch.is_some()),
        ("height", waves.height.is_some()),
        ("period", waves.period.is_some()),
        ("swells", !waves.swells.is_empty()),
    ];
    let mut given = given.into_iter().filter(|(_, is_given)| *is_given).map(|(key, _)| key);
    match (given.next(), given.next()) {
        (Some(key), _) if waves.kind != WaveKind::Spectrum => {
            Err(Problem::new("only a spectrum has this. Add `kind = \"spectrum\"`, or remove it").at(key))
        }
        (Some(source @ ("file" | "fetch")), Some(other)) if other != "swells" => {
            Err(Problem::new(format!("`{source}` already gives the waves their size. Remove one of the two")).at(other))
        }
        _ if !waves.resolution.is_power_of_two() => {
            Err(Problem::new(format!("it is {}. Choose 256, 512 or 1024", waves.resolution)).at("resolution"))
        }
        _ => at_most(MAX_SWELLS, "swells", &waves.swells),
    }
}

impl Sea {
    /// `foam` multiplies the cover of whitecaps.
    pub fn new(waves: &WaveSettings, measured: Option<&System>, wind: &Wind, water: Dispersion, foam: f64) -> Self {
        let (heading, spread) = (wind.heading(), waves.spread.to_radians());
        let swells = Vec::from_iter(waves.swells.iter().map(|swell| {
            System::swell(swell.height, swell.period, heading_of(swell.direction), swell.spread.to_radians(), water)
        }));
        let height = waves.height.or(waves.period.map(|period| (period / PERIOD_BY_HEIGHT).powi(2).min(30.0)));
        let sized = height.map(|height| {
            let period = waves.period.unwrap_or((PERIOD_BY_HEIGHT * height.sqrt()).max(0.5));
            System::wind_sea(height, period, heading, spread, water)
        });
        let keys = if wind.keys.is_empty() { &[[0.0, wind.speed]][..] } else { &wind.keys };
        let spectra = Vec::from_iter(keys.iter().map(|&[_, speed]| {
            let raised = || System::raised(speed, waves.fetch.unwrap_or(FETCH), heading, spread, water);
            let main = measured.or(sized.as_ref()).cloned().unwrap_or_else(raised);
            Spectrum::new(main, measured.is_some(), &swells, speed, heading, water)
        }));

        let longest = |share| spectra.iter().map(|spectrum| spectrum.wavelength_at(share)).fold(0.0, f64::max);
        let width = (WAVES_ACROSS * longest(0.05)).max(LEAST_WIDTH);
        let cascades = Cascades::new(width, waves.resolution, waves.seed, water, waves.speed);
        let state = |(&[time, speed], spectrum): (&[f64; 2], _)| {
            (time, State::new(&cascades, spectrum, speed, waves.steepness, foam))
        };
        Self {
            states: std::iter::zip(keys, &spectra).map(state).collect(),
            snapshots: Snapshots::new(&cascades),
            cascades,
            heading,
            wavelength: longest(0.5),
        }
    }
}
