//! Saves the surface of a scene's liquid to mesh files: one, or a numbered run.

use std::path::{Path, PathBuf};

use meniscus_graph::Executor;
use meniscus_pack::surface::{Format, Request};

use crate::error::{Error, Result};
use crate::output;
use crate::run::{self, Run};
use crate::scene::Scene;
use crate::shot::FRAME_RATE;

/// What to mesh, and where to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Meshing {
    /// Its time counts only if there are no frames.
    pub request: Request,
    /// The numbers of the frames, in rising order.
    pub frames: Vec<u32>,
    /// A PLY, OBJ or GLB file, whose last run of `#` takes each frame's number.
    pub file: PathBuf,
    /// Skips the frames whose files are there and whole, and simulates on from where the last run got to.
    pub resume: bool,
}

impl Meshing {
    /// One mesh.
    pub fn new(request: Request, file: PathBuf) -> Self {
        Self { request, frames: Vec::new(), file, resume: false }
    }

    /// Finds what is wrong with the files' names, before any time goes into meshing.
    pub fn check(&self, scene: &Scene) -> Result<Format> {
        let fault = |path: &Path, message| Err(Error::Input(format!("{}: {message}", path.display())));
        scene.check_time(self.time_of(self.frames.last().copied()))?;
        run::check_names(scene, &self.file, &self.frames)?;
        match Format::of(&self.file) {
            None => fault(&self.file, "end the name in .ply, .obj or .glb"),
            Some(Format::Obj) if !self.request.attributes.is_empty() => {
                fault(&self.file, "OBJ has no place for attributes. End the name in .ply or .glb")
            }
            Some(format) => Ok(format),
        }
    }

    /// Meshes and saves. Each file is written while the next frame is meshed.
    pub fn run(&self, scene: &mut Scene, executor: &mut Executor) -> Result<()> {
        let format = self.check(scene)?;
        let run = Run { files: vec![&self.file], frames: &self.frames, resume: self.resume, format };
        run.save(scene, executor, |scene, executor, frame| {
            let mut request = self.request.clone();
            request.time = self.time_of(frame);
            let surface = scene.mesh(executor, &request)?;
            Ok(move |_, path: &Path| output::write(path, |file| surface.write(format, file)))
        })
    }

    fn time_of(&self, frame: Option<u32>) -> f64 {
        frame.map_or(self.request.time, |frame| f64::from(frame) / FRAME_RATE)
    }
}
