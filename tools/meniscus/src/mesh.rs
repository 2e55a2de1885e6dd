//! `meniscus mesh`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use meniscus_pack::surface::Request;
use meniscus_player::{Meshing, Result};

use crate::arguments::{DeviceArguments, SceneArguments, parse_frames};

#[derive(Args)]
pub struct Mesh {
    #[command(flatten)]
    scene: SceneArguments,
    /// A .ply, .obj or .glb file, with #### for a frame's number
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The moment to mesh [default: the scene's `still`]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time: Option<f64>,
    /// Mesh these frames, both ends included, at 60 a second
    #[arg(long, value_name = "A..B", value_parser = parse_frames, conflicts_with = "time")]
    frames: Option<RangeInclusive<u32>>,
    /// Skip frames whose files are already there
    #[arg(long)]
    resume: bool,
    /// Carry this attribute of the particles to the vertices, as their velocity always is
    #[arg(long = "attribute", value_name = "NAME", value_delimiter = ',')]
    attributes: Vec<String>,
    /// About how long a triangle's side is [default: for a skin, half the particles' spacing]
    #[arg(long, value_name = "METRES", value_parser = parse_cell, allow_negative_numbers = true)]
    cell: Option<f32>,
    #[command(flatten)]
    device: DeviceArguments,
}

impl Mesh {
    pub fn run(self) -> Result<()> {
        let mut scene = self.scene.load()?;
        let mut request = Request::default();
        (request.time, request.cell) = (self.time.unwrap_or(scene.still()), self.cell);
        request.attributes = self.attributes;
        let mut meshing = Meshing::new(request, self.output);
        meshing.frames = self.frames.into_iter().flatten().collect();
        meshing.resume = self.resume;
        meshing.check(&scene)?;
        self.device.with_executor(|executor| meshing.run(&mut scene, executor))
    }
}

fn parse_cell(text: &str) -> std::result::Result<f32, &'static str> {
    text.trim().parse().ok().filter(|cell| (1e-9..=1e6).contains(cell)).ok_or("write a length from 1e-9 to 1e6")
}
