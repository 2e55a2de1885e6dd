//! The arguments that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use glam::UVec2;
pub use meniscus_player::arguments::DeviceArguments;
use meniscus_player::arguments::{SetArguments, parse_size};
use meniscus_player::{Library, Result, Scene, Shot};

const MAX_FRAMES: u32 = 1_000_000;

#[derive(Args)]
pub struct SceneArguments {
    /// A built-in scene, a .toml file, or a particle or model file
    scene: PathBuf,
    #[command(flatten)]
    set: SetArguments,
}

#[derive(Args)]
pub struct ShotArguments {
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// The moment to show [default: the scene's `still`]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time: Option<f64>,
}

impl SceneArguments {
    pub fn load(&self) -> Result<Scene> {
        let mut library = Library::default();
        library.load(self.set.source(&self.scene, &library)?)
    }
}

impl ShotArguments {
    pub fn has_time(&self) -> bool {
        self.time.is_some()
    }

    pub fn shot(&self, scene: &Scene) -> Shot {
        Shot::new(self.size, self.time.unwrap_or(scene.still()))
    }
}

pub fn parse_frames(text: &str) -> std::result::Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u32>(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MAX_FRAMES => Ok(first..=last),
        _ => Err(format!("write FIRST..LAST, such as 0..119, for at most {MAX_FRAMES} frames")),
    }
}
