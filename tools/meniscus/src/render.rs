//! `meniscus render`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use meniscus_player::{Result, Sequence};

use crate::arguments::{DeviceArguments, SceneArguments, ShotArguments};

const MAX_FRAMES: u32 = 1_000_000;

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    scene: SceneArguments,
    /// A .png, .jpg or .exr file, with #### for a frame's number; or a .gif or .apng animation
    #[arg(short, long, value_name = "IMAGE")]
    output: PathBuf,
    /// Also write the depth of each pixel's centre
    #[arg(long, value_name = "FILE.exr")]
    depth: Option<PathBuf>,
    #[command(flatten)]
    shot: ShotArguments,
    /// Render these frames, both ends included, at 60 a second
    #[arg(long, value_name = "A..B", value_parser = parse_frames, conflicts_with = "time")]
    frames: Option<RangeInclusive<u32>>,
    /// Render only every Nth frame
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// Skip frames whose files are already there
    #[arg(long)]
    resume: bool,
    /// Show one of the graph's images, such as normals, scene_color, reflection or orbs.steps
    #[arg(long, value_name = "NAME")]
    image: Option<String>,
    #[command(flatten)]
    device: DeviceArguments,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let mut scene = self.scene.load()?;
        let mut sequence = Sequence::new(self.shot.shot(&scene), self.output);
        sequence.shot.inspect = self.image;
        sequence.frames = self.frames.into_iter().flatten().step_by(self.every as usize).collect();
        sequence.depth = self.depth;
        sequence.resume = self.resume;
        sequence.check()?;
        self.device.with_executor(|executor| sequence.render(&mut scene, executor))
    }
}

fn parse_frames(text: &str) -> std::result::Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u32>(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MAX_FRAMES => Ok(first..=last),
        _ => Err(format!("write FIRST..LAST, such as 0..119, for at most {MAX_FRAMES} frames")),
    }
}
