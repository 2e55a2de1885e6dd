//! `meniscus simulate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use meniscus_player::{FRAME_RATE, Result, Simulating};

use crate::arguments::{DeviceArguments, SceneArguments, parse_frames};

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    scene: SceneArguments,
    /// A .ply file, with #### for a frame's number
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also save the whitewater to this .ply file, numbered in the same way
    #[arg(long, value_name = "FILE")]
    foam: Option<PathBuf>,
    /// Save these frames, both ends included, at 60 a second. Frame 0 is the start [default: the scene's `duration`]
    #[arg(long, value_name = "A..B", value_parser = parse_frames)]
    frames: Option<RangeInclusive<u32>>,
    /// Skip frames whose files are already there, and simulate on from where the last run got to
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    device: DeviceArguments,
}

impl Simulate {
    pub fn run(self) -> Result<()> {
        let mut scene = self.scene.load()?;
        let frames = self.frames.unwrap_or(0..=(scene.duration() * FRAME_RATE) as u32);
        let mut simulating = Simulating::new(frames.collect(), self.output);
        (simulating.foam, simulating.resume) = (self.foam, self.resume);
        simulating.check(&scene)?;
        self.device.with_executor(|executor| simulating.run(&mut scene, executor))
    }
}
