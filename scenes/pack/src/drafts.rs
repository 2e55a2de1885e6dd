//! The unfinished files of this process, so that they can be removed if it is told to end.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Hidden, and easy to recognise.
pub const PREFIX: &str = ".meniscus-";

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lists a temporary file or folder while it lives.
pub struct Listed(PathBuf);

impl Listed {
    /// Makes a draft and lists it, with no moment between the two.
    pub fn make<T: AsRef<Path>>(make: impl FnOnce() -> io::Result<T>) -> io::Result<(Self, T)> {
        let mut paths = paths();
        let draft = make()?;
        paths.push(draft.as_ref().into());
        Ok((Self(draft.as_ref().into()), draft))
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        paths().retain(|path| *path != self.0);
    }
}

/// Does something brief that [`abandon`] must not cut in two, such as moving drafts into place.
pub fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _paths = paths();
    work()
}

/// Removes every draft, and calls `end` with their number. No other can be begun or finished until that returns.
pub fn abandon(end: impl FnOnce(usize)) {
    let paths = paths();
    for path in paths.iter() {
        // There is nobody left to tell of a failure.
        let _ = if path.is_dir() { std::fs::remove_dir_all(path) } else { std::fs::remove_file(path) };
    }
    end(paths.len());
}
