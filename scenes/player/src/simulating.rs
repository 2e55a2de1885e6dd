//! Saves the particles of a scene's simulated liquids, as a numbered run of PLY files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use glam::Vec3;
use meniscus_graph::Executor;
use meniscus_pack::surface::Format;

use crate::error::{Error, Result};
use crate::output;
use crate::run::{self, Run};
use crate::scene::Scene;
use crate::shot::FRAME_RATE;

/// Which frames to simulate, and where to save them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulating {
    /// The numbers of the frames, in rising order. With none, frame 0 is saved under the name as it is.
    pub frames: Vec<u32>,
    /// A PLY file, whose last run of `#` takes each frame's number.
    pub file: PathBuf,
    /// Skips the frames whose files are there and whole, and simulates on from where the last run got to.
    pub resume: bool,
}

impl Simulating {
    /// A run that replaces any earlier one.
    pub fn new(frames: Vec<u32>, file: PathBuf) -> Self {
        Self { frames, file, resume: false }
    }

    /// Finds what is wrong with the scene or the files' names, before any time goes into simulating.
    pub fn check(&self, scene: &Scene) -> Result<()> {
        scene.check_simulates()?;
        scene.check_time(f64::from(self.frames.last().copied().unwrap_or(0)) / FRAME_RATE)?;
        if Format::of(&self.file) != Some(Format::Ply) {
            return Err(Error::Input(format!("{}: end the name in .ply", self.file.display())));
        }
        run::check_names(scene, &self.file, &self.frames)
    }

    /// Simulates and saves.
    pub fn run(&self, scene: &mut Scene, executor: &mut Executor) -> Result<()> {
        self.check(scene)?;
        let run = Run { file: &self.file, frames: &self.frames, resume: self.resume, format: Format::Ply };
        run.save(scene, executor, |scene, executor, frame| {
            let particles = scene.particles(executor, frame.unwrap_or(0))?;
            Ok(move |path: &Path| output::write(path, |file| write_ply(&particles, file)))
        })
    }
}

fn write_ply(particles: &[[Vec3; 2]], file: &mut impl Write) -> io::Result<()> {
    let properties = ["x", "y", "z", "vx", "vy", "vz"].map(|name| format!("property float {name}\n")).concat();
    write!(file, "ply\nformat binary_little_endian 1.0\nelement vertex {}\n{properties}end_header\n", particles.len())?;
    let numbers = particles.as_flattened().iter().flat_map(Vec3::to_array);
    file.write_all(Vec::from_iter(numbers.map(f32::to_le_bytes)).as_flattened())
}
