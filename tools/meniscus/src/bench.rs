//! `meniscus bench`.

use clap::Args;
use meniscus_player::Result;

use crate::arguments::{DeviceArguments, SceneArguments, ShotArguments};

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    scene: SceneArguments,
    #[command(flatten)]
    shot: ShotArguments,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceArguments,
}

impl Bench {
    pub fn run(self) -> Result<String> {
        let mut scene = self.scene.load()?;
        let shot = self.shot.shot(&scene);
        let measurement =
            self.device.with_executor(|executor| meniscus_bench::measure(&mut scene, executor, &shot, self.frames))?;
        Ok(if self.json { format!("{:#}", serde_json::json!(measurement)) } else { measurement.to_string() })
    }
}
