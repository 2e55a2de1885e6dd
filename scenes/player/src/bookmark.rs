//! Where a run of frames has got to, kept in the cache, so that `--resume` need not simulate from zero.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use meniscus_gpu::DiskCache;
use meniscus_graph::Executor;

use crate::error::Result;
use crate::scene::Scene;

/// It is written no more often than this, and takes no more than one part in so many of a run's time.
const LEAST_INTERVAL: Duration = Duration::from_secs(5);
const RUNNING_OVER_WRITING: u32 = 20;
/// Of all scenes together.
const MOST_KEPT: usize = 8;

pub struct Bookmark {
    cache: DiskCache,
    key: String,
    due: Instant,
}

impl Bookmark {
    /// For the run that writes `output`. If that is resumed, the scene goes to where it last was.
    pub fn open(scene: &Scene, executor: &mut Executor, output: &Path, resume: bool) -> Result<Self> {
        let (cache, key) = (DiskCache::open("bookmarks"), fingerprint(scene, executor, output));
        if let Some(saved) = resume.then(|| cache.load(key.as_bytes())).flatten() {
            scene.clock().restore(executor, &saved)?;
        }
        Ok(Self { cache, key, due: Instant::now() + LEAST_INTERVAL })
    }

    pub fn write_if_due(&mut self, scene: &Scene, executor: &mut Executor) -> Result<()> {
        if Instant::now() < self.due { Ok(()) } else { self.write(scene, executor) }
    }

    pub fn write(&mut self, scene: &Scene, executor: &mut Executor) -> Result<()> {
        let started = Instant::now();
        if let Some(saved) = scene.clock().save(executor)? {
            self.cache.store(self.key.as_bytes(), &saved);
            self.cache.keep_latest(MOST_KEPT);
        }
        self.due = Instant::now() + LEAST_INTERVAL.max(RUNNING_OVER_WRITING * started.elapsed());
        Ok(())
    }
}

/// All that the steps depend on: the keys, the files, the shaders laid over the built-in ones, the program and the device.
fn fingerprint(scene: &Scene, executor: &Executor, output: &Path) -> String {
    let inside = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let overlaid = crate::overlay::folders().flat_map(inside).flat_map(inside);
    let files = scene.files().iter().cloned().chain(overlaid).chain(std::env::current_exe());
    let stamp =
        |file: PathBuf| (file.metadata().ok().map(|it| (it.len(), it.modified().ok())), std::path::absolute(file).ok());
    let (stamps, adapter) = (Vec::from_iter(files.map(stamp)), executor.device().adapter());
    format!("{:?} {} {stamps:?} {} {}", std::path::absolute(output).ok(), scene.value(), adapter.name, adapter.driver)
}
