//! `meniscus compare`.

use std::path::PathBuf;

use clap::Args;
use meniscus_kit::Comparer;
use meniscus_player::{Error, Result};

#[derive(Args)]
pub struct Compare {
    /// An image, or a kit from `meniscus export`
    reference: PathBuf,
    /// An image, or a folder of images named like the kit's references
    port: PathBuf,
    /// An image that is white where pixels count
    #[arg(long, value_name = "IMAGE")]
    mask: Option<PathBuf>,
    /// Exit with 1 past this mean FLIP, or for EXR files past this share of pixels that are off
    #[arg(long, default_value_t = Comparer::default().threshold, allow_negative_numbers = true)]
    threshold: f64,
    /// Where to save the heat map
    #[arg(short = 'o', long, value_name = "FILE.png", default_value = "heat_map.png")]
    heat_map: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let mut comparer = Comparer::default();
        (comparer.threshold, comparer.mask, comparer.heat_map) = (self.threshold, self.mask, Some(self.heat_map));
        let report = comparer.compare(&self.reference, &self.port)?;
        let json = || serde_json::to_string_pretty(&report).map_err(|error| Error::Input(error.to_string()));
        crate::print(&if self.json { json()? } else { report.to_string() })?;
        if report.matches { Ok(()) } else { Err(Error::System("the port is past the threshold".into())) }
    }
}
