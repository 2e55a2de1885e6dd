//! Saves the surface of a scene's liquid to mesh files: one, or a numbered run.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread::ScopedJoinHandle;

use meniscus_graph::Executor;
use meniscus_pack::surface::{Format, Request, Surface};

use crate::bookmark::Bookmark;
use crate::error::{Error, Result};
use crate::scene::Scene;
use crate::sequence::{numbered, progress};
use crate::shot::FRAME_RATE;
use crate::{finished, output};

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
        let inputs = scene.inputs();
        self.files().try_for_each(|(time, path)| scene.check_time(time).and_then(|()| inputs.protect(&path)))?;
        match Format::of(&self.file) {
            None => fault(&self.file, "end the name in .ply, .obj or .glb"),
            Some(_) if self.frames.len() > 1 && numbered(&self.file, Some(0)) == self.file => {
                fault(&self.file, "put #### in the name for the frame's number")
            }
            Some(Format::Obj) if !self.request.attributes.is_empty() => {
                fault(&self.file, "OBJ has no place for attributes. End the name in .ply or .glb")
            }
            Some(format) => Ok(format),
        }
    }

    /// Meshes and saves. Each file is written while the next frame is meshed.
    pub fn run(&self, scene: &mut Scene, executor: &mut Executor) -> Result<()> {
        let format = self.check(scene)?;
        let finish = |writer: Option<ScopedJoinHandle<Result<()>>>| {
            writer.map_or(Ok(()), |writer| writer.join().unwrap_or_else(|panic| resume_unwind(panic)))
        };
        let open = || Bookmark::open(scene, executor, &self.file, self.resume);
        let mut bookmark = (!self.frames.is_empty()).then(open).transpose()?;
        std::thread::scope(|scope| {
            let (mut writer, mut bar) = (None, progress(&self.frames));
            for (time, path) in self.files() {
                bar.next();
                if self.resume && finished::is_mesh(&path, format) {
                    continue;
                }
                let surface = self.mesh(scene, executor, time)?;
                finish(writer.take())?;
                writer = Some(scope.spawn(move || output::write(&path, |file| surface.write(format, file))));
                bookmark.iter_mut().try_for_each(|it| it.write_if_due(scene, executor))?;
            }
            bar.next();
            bookmark.iter_mut().try_for_each(|it| it.write(scene, executor))?;
            finish(writer)
        })
    }

    /// Each file, with its time.
    fn files(&self) -> impl Iterator<Item = (f64, PathBuf)> {
        let alone = self.frames.is_empty().then(|| (self.request.time, self.file.clone()));
        self.frames.iter().map(|&frame| (f64::from(frame) / FRAME_RATE, numbered(&self.file, Some(frame)))).chain(alone)
    }

    fn mesh(&self, scene: &mut Scene, executor: &mut Executor, time: f64) -> Result<Surface> {
        let mut request = self.request.clone();
        request.time = time;
        scene.mesh(executor, &request)
    }
}
