//! A sea from its spectrum, as the GPU has it: maps of its waves, whitecaps and spray.

mod buoy;
mod maps;
mod spray;
mod whitecaps;

use std::sync::Arc;

use meniscus_graph::Asset;
use meniscus_numbers::water::sea::{self, Dispersion, check_waves};
use meniscus_pack::{At, Loader, Result};

pub use self::maps::shrink;
pub use self::spray::Lattice;
pub use self::whitecaps::Whitecaps;
use crate::settings::{WaveKind, WaveSettings, Wind};

pub struct Sea {
    pub waves: Arc<sea::Sea>,
    rhythms: Asset,
    /// For each state.
    amplitudes: Vec<Asset>,
}

impl Sea {
    /// `None` for any other kind of waves. `foam` multiplies the cover of whitecaps.
    pub fn load(
        waves: &WaveSettings,
        wind: &Wind,
        depth: f64,
        foam: f64,
        loader: &mut Loader,
    ) -> Result<Option<Arc<Self>>> {
        check_waves(waves)?;
        if waves.kind != WaveKind::Spectrum {
            return Ok(None);
        }
        let aim = (wind.heading(), waves.spread.to_radians());
        let read = |file: &String| loader.read(file, aim, |path| buoy::read(path, aim.0, aim.1));
        let measured = waves.file.as_ref().map(read).transpose().at("file")?;
        let make = || {
            let waves = Arc::new(sea::Sea::new(waves, measured.as_deref(), wind, Dispersion { depth }, foam));
            let amplitudes = waves.amplitudes().map(|state| Asset::buffer("sea.amplitudes", &state)).collect();
            Ok(Self { rhythms: Asset::buffer("sea.rhythms", &waves.rhythms()), amplitudes, waves })
        };
        loader.cached((waves, &measured, wind, depth, foam), make).map(Some)
    }
}
