//! Saves the particles of a scene's simulated liquids, as a numbered run of PLY files.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use glam::Vec3;
use meniscus_graph::Executor;
use meniscus_pack::files;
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
    /// A PLY file for the whitewater, numbered in the same way.
    pub foam: Option<PathBuf>,
    /// Skips the frames whose files are there and whole, and simulates on from where the last run got to.
    pub resume: bool,
}

impl Simulating {
    /// A run that replaces any earlier one.
    pub fn new(frames: Vec<u32>, file: PathBuf) -> Self {
        Self { frames, file, foam: None, resume: false }
    }

    /// Finds what is wrong with the scene or the files' names, before any time goes into simulating.
    pub fn check(&self, scene: &Scene) -> Result<()> {
        scene.check_simulates()?;
        scene.check_time(f64::from(self.frames.last().copied().unwrap_or(0)) / FRAME_RATE)?;
        let fault = |file: &Path, message| Err(Error::Input(format!("{}: {message}", file.display())));
        for file in self.files() {
            if Format::of(file) != Some(Format::Ply) {
                return fault(file, "end the name in .ply");
            }
            run::check_names(scene, file, &self.frames)?;
        }
        let names = |file| HashSet::<_>::from_iter(run::paths(file, &self.frames).map(|path| files::identity(&path)));
        match &self.foam {
            Some(foam) if !names(foam).is_disjoint(&names(&self.file)) => {
                fault(foam, "the liquid and the foam need different names")
            }
            _ => Ok(()),
        }
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.file].into_iter().chain(&self.foam).map(PathBuf::as_path)
    }

    /// Simulates and saves.
    pub fn run(&self, scene: &mut Scene, executor: &mut Executor) -> Result<()> {
        self.check(scene)?;
        let run = Run { files: self.files().collect(), frames: &self.frames, resume: self.resume, format: Format::Ply };
        run.save(scene, executor, |scene, executor, frame| {
            let frame = frame.unwrap_or(0);
            let foam = self.foam.as_ref().map(|_| scene.whitewater(executor, frame)).transpose()?;
            let clouds = Vec::from_iter([scene.particles(executor, frame)?].into_iter().chain(foam));
            let spacing = scene.spacing();
            Ok(move |number: usize, path: &Path| output::write(path, |file| write_ply(&clouds[number], spacing, file)))
        })
    }
}

fn write_ply(particles: &[[Vec3; 2]], spacing: Option<f64>, file: &mut impl Write) -> io::Result<()> {
    let properties = ["x", "y", "z", "vx", "vy", "vz"].map(|name| format!("property float {name}\n")).concat();
    // A reader could not tell it from a thin puddle.
    let comment = spacing.map(|spacing| format!("comment spacing {spacing}\n")).unwrap_or_default();
    let count = particles.len();
    write!(file, "ply\nformat binary_little_endian 1.0\nelement vertex {count}\n{properties}{comment}end_header\n")?;
    let numbers = particles.as_flattened().iter().flat_map(Vec3::to_array);
    file.write_all(Vec::from_iter(numbers.map(f32::to_le_bytes)).as_flattened())
}
