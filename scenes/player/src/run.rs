//! Saves files of geometry for each frame of a run, or for a single moment.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread::ScopedJoinHandle;

use meniscus_graph::Executor;
use meniscus_pack::surface::Format;

use crate::bookmark::Bookmark;
use crate::error::{Error, Result};
use crate::finished;
use crate::scene::Scene;
use crate::sequence::{numbered, progress};

pub struct Run<'a> {
    /// At least one. The last run of `#` in each takes a frame's number.
    pub files: Vec<&'a Path>,
    /// With none, there is one file.
    pub frames: &'a [u32],
    pub resume: bool,
    pub format: Format,
}

/// Refuses names that would replace each other, or a file that the scene reads.
pub fn check_names(scene: &Scene, file: &Path, frames: &[u32]) -> Result<()> {
    let inputs = scene.inputs();
    paths(file, frames).try_for_each(|path| inputs.protect(&path))?;
    if frames.len() > 1 && numbered(file, Some(0)) == file {
        return Err(Error::Input(format!("{}: put #### in the name for the frame's number", file.display())));
    }
    Ok(())
}

pub fn paths(file: &Path, frames: &[u32]) -> impl Iterator<Item = PathBuf> {
    numbers(frames).map(move |number| numbered(file, number))
}

fn numbers(frames: &[u32]) -> impl Iterator<Item = Option<u32>> {
    frames.iter().copied().map(Some).chain(frames.is_empty().then_some(None))
}

impl Run<'_> {
    /// `make` gives what writes a frame's nth file, which it does while the next frame is made.
    pub fn save<Writer: Fn(usize, &Path) -> Result<()> + Send>(
        &self,
        scene: &mut Scene,
        executor: &mut Executor,
        make: impl Fn(&mut Scene, &mut Executor, Option<u32>) -> Result<Writer>,
    ) -> Result<()> {
        let finish = |writer: Option<ScopedJoinHandle<Result<()>>>| {
            writer.map_or(Ok(()), |writer| writer.join().unwrap_or_else(|panic| resume_unwind(panic)))
        };
        let open = || Bookmark::open(scene, executor, self.files[0], self.resume);
        let mut bookmark = (!self.frames.is_empty()).then(open).transpose()?;
        std::thread::scope(|scope| {
            let (mut writer, mut bar) = (None, progress(self.frames));
            for number in numbers(self.frames) {
                bar.next();
                let paths = Vec::from_iter(self.files.iter().map(|file| numbered(file, number)));
                if self.resume && paths.iter().all(|path| finished::is_mesh(path, self.format)) {
                    continue;
                }
                let write = make(scene, executor, number)?;
                finish(writer.take())?;
                writer =
                    Some(scope.spawn(move || paths.iter().enumerate().try_for_each(|(nth, path)| write(nth, path))));
                bookmark.iter_mut().try_for_each(|it| it.write_if_due(scene, executor))?;
            }
            bar.next();
            bookmark.iter_mut().try_for_each(|it| it.write(scene, executor))?;
            finish(writer)
        })
    }
}
