//! `meniscus render`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use meniscus_player::{Result, Sequence};

use crate::arguments::{DeviceArguments, SceneArguments, ShotArguments, parse_frames};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    scene: SceneArguments,
    /// A .png, .jpg or .exr file, with #### for a frame's number; an .mp4, .webm or .mov video, which needs ffmpeg; or a
    /// .gif or .apng animation
    #[arg(short, long, value_name = "IMAGE")]
    output: PathBuf,
    /// Also write the depth of each pixel's centre
    #[arg(long, value_name = "FILE.exr")]
    depth: Option<PathBuf>,
    /// Add the layers normal, liquid and motion to an .exr picture. They need `traced` or `reference`
    #[arg(long)]
    layers: bool,
    #[command(flatten)]
    shot: ShotArguments,
    /// Render these frames, both ends included, at 60 a second [default for a video: the scene's `duration`]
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
        sequence.shot.layers = self.layers;
        sequence.frames = self.frames.into_iter().flatten().collect();
        if !self.shot.has_time() {
            sequence.fill_video(&scene);
        }
        sequence.frames = sequence.frames.into_iter().step_by(self.every as usize).collect();
        sequence.depth = self.depth;
        sequence.resume = self.resume;
        sequence.check()?;
        self.device.with_executor(|executor| sequence.render(&mut scene, executor))
    }
}
