//! A kit's folder. Files go into a draft, which takes the place of an earlier kit only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use meniscus_player::{Error, Result, interrupt};
use tempfile::TempDir;

use crate::manifest;

/// All that a kit puts in its folder. The manifest moves in last.
const ENTRIES: [&str; 7] = ["data", "reference", "shaders", "source", "vectors", super::page::FILE, manifest::FILE];

pub struct Folder {
    target: PathBuf,
    draft: TempDir,
    _delay: interrupt::Delay,
}

impl Folder {
    pub fn begin(target: &Path) -> Result<Self> {
        let refuse = |problem: String| Err(Error::Input(format!("{problem}. Name a new or empty folder")));
        let failed = |cause| Error::Write { path: target.into(), cause };
        let absolute = std::path::absolute(target).map_err(failed)?;
        let nearest = absolute.ancestors().find(|path| path.exists()).unwrap_or(&absolute);
        if !nearest.is_dir() {
            return refuse(format!("{} is a file", nearest.display()));
        }
        let is_kit = fs::read_to_string(target.join(manifest::FILE)).is_ok_and(|text| text.contains(manifest::FORMAT));
        if let Some(entry) = ENTRIES.iter().find(|entry| !is_kit && target.join(entry).exists()) {
            return refuse(format!("{} is not a kit, and its `{entry}` would be replaced", target.display()));
        }
        let _delay = interrupt::Delay::default();
        let draft = tempfile::Builder::new().prefix(".meniscus-").tempdir_in(nearest).map_err(failed)?;
        Ok(Self { target: target.into(), draft, _delay })
    }

    /// Writes a file, and returns its path in the kit.
    pub fn write(&self, path: impl Into<String>, contents: impl AsRef<[u8]>) -> Result<String> {
        self.write_with(path, |file| file.write_all(contents.as_ref()))
    }

    pub fn write_with(
        &self,
        path: impl Into<String>,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<String> {
        let path = path.into();
        let file = self.draft.path().join(&path);
        let created = interrupt::check()
            .and_then(|()| fs::create_dir_all(file.with_file_name("")))
            .and_then(|()| File::create(file));
        let written = created.map(BufWriter::new).and_then(|mut file| write(&mut file).and_then(|()| file.flush()));
        written.map_err(|cause| Error::Write { path: self.target.join(&path), cause })?;
        Ok(path)
    }

    pub fn finish(self) -> Result<()> {
        let replace = |entry: &str| {
            let place = self.target.join(entry);
            if place.exists() {
                fs::rename(&place, self.draft.path().join(format!("earlier-{entry}")))?;
            }
            fs::rename(self.draft.path().join(entry), place)
        };
        let moved = fs::create_dir_all(&self.target).and_then(|()| ENTRIES.into_iter().try_for_each(replace));
        moved.map_err(|cause| Error::Write { path: self.target.clone(), cause })
    }
}
