//! `meniscus export`.

use std::path::PathBuf;

use clap::Args;
use meniscus_player::Result;

use crate::arguments::{DeviceArguments, SceneArguments, ShotArguments};

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    scene: SceneArguments,
    /// The kit's folder. An earlier kit there is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    shot: ShotArguments,
    #[command(flatten)]
    device: DeviceArguments,
}

impl Export {
    pub fn run(self) -> Result<String> {
        let mut scene = self.scene.load()?;
        let shot = self.shot.shot(&scene);
        let kit =
            self.device.with_executor(|executor| meniscus_kit::export(&mut scene, executor, &shot, &self.output))?;
        Ok(kit.to_string())
    }
}
