//! A kit's folder. Files go into a draft, and take the place of an earlier kit's only when all are there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use meniscus_pack::drafts::{self, Listed};
use meniscus_player::{Error, Result};
use serde_json::Value;
use tempfile::TempDir;

use crate::manifest;

/// The folders of a kit. Users may keep files of their own in them.
const FOLDERS: [&str; 5] = ["data", "reference", "shaders", "source", "vectors"];
/// A line for each file that the export wrote, as `b3sum` prints it.
const CHECKSUMS: &str = "checksums.txt";

pub struct Folder {
    target: PathBuf,
    /// The files of an earlier kit that are still as it wrote them.
    earlier: Vec<String>,
    draft: TempDir,
    _listed: Listed,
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
        let kit = fs::read_to_string(target.join(manifest::FILE)).ok().filter(|text| text.contains(manifest::FORMAT));
        let mut entries = FOLDERS.into_iter().chain([super::page::FILE, manifest::FILE]);
        if let Some(entry) = entries.find(|entry| kit.is_none() && target.join(entry).exists()) {
            return refuse(format!("{} is not a kit, and its `{entry}` would be replaced", target.display()));
        }
        let earlier = kit.map(|manifest| untouched_files(target, &manifest)).unwrap_or_default();
        let make = || tempfile::Builder::new().prefix(drafts::PREFIX).tempdir_in(nearest);
        let (_listed, draft) = Listed::make(make).map_err(failed)?;
        Ok(Self { target: target.into(), earlier, draft, _listed })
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
        let created =
            drafts::undisturbed(|| fs::create_dir_all(file.with_file_name("")).and_then(|()| File::create(file)));
        let written = created.map(BufWriter::new).and_then(|mut file| write(&mut file).and_then(|()| file.flush()));
        written.map_err(|cause| Error::Write { path: self.target.join(&path), cause })?;
        Ok(path)
    }

    pub fn finish(self) -> Result<()> {
        let sum = |path: String| (checksum(&self.draft.path().join(&path)).unwrap_or_default(), path);
        let sums = Vec::from_iter(files_in(self.draft.path(), "").into_iter().map(sum));
        let is_users = |(sum, path): &&(String, String)| {
            !self.earlier.contains(path) && checksum(&self.target.join(path)).is_some_and(|theirs| theirs != *sum)
        };
        if let Some((_, path)) = sums.iter().find(is_users) {
            let (file, remedy) = (self.target.join(path), "Move it away, or name another folder");
            return Err(Error::Input(format!(
                "{} has changes of yours, and would be replaced. {remedy}",
                file.display()
            )));
        }
        let list =
            self.write(CHECKSUMS, String::from_iter(sums.iter().map(|(sum, path)| format!("{sum}  {path}\n"))))?;
        let mut paths = Vec::from_iter(sums.into_iter().map(|(_, path)| path).chain([list]));
        paths.sort_by_key(|path| path == manifest::FILE);
        drafts::undisturbed(|| self.move_in(&paths)).map_err(|cause| Error::Write { path: self.target.clone(), cause })
    }

    fn move_in(&self, paths: &[String]) -> io::Result<()> {
        for path in paths {
            let place = self.target.join(path);
            fs::create_dir_all(place.with_file_name(""))?;
            fs::rename(self.draft.path().join(path), place)?;
        }
        for stale in self.earlier.iter().filter(|path| !paths.contains(path)) {
            fs::remove_file(self.target.join(stale))?;
            // Only a folder that is now empty goes.
            let _ = fs::remove_dir(self.target.join(stale).with_file_name(""));
        }
        Ok(())
    }
}

fn checksum(file: &Path) -> Option<String> {
    Some(blake3::Hasher::new().update_reader(File::open(file).ok()?).ok()?.finalize().to_string())
}

/// The paths of the files under `folder` of `root`, in order. Links are not followed.
fn files_in(root: &Path, folder: &str) -> Vec<String> {
    let inside = |entry: fs::DirEntry| {
        let path = format!("{folder}{}", entry.file_name().to_string_lossy());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) { files_in(root, &format!("{path}/")) } else { vec![path] }
    };
    let mut files = Vec::from_iter(root.join(folder).read_dir().into_iter().flatten().flatten().flat_map(inside));
    files.sort();
    files
}

/// A kit of the first release has no checksums, so there it is the files that its manifest names.
fn untouched_files(kit: &Path, manifest: &str) -> Vec<String> {
    let list = fs::read_to_string(kit.join(CHECKSUMS)).ok();
    let sums: BTreeMap<_, _> = list
        .iter()
        .flat_map(|list| list.lines())
        .filter_map(|it| it.split_once("  "))
        .map(|(sum, path)| (path, sum))
        .collect();
    let own = [super::page::FILE, manifest::FILE];
    let is_untouched = |path: &String| match list {
        Some(_) => sums.get(path.as_str()).is_some_and(|sum| checksum(&kit.join(path)).is_some_and(|now| now == *sum)),
        None => own.contains(&path.as_str()) || manifest.contains(&Value::from(path.as_str()).to_string()),
    };
    let within = FOLDERS.iter().flat_map(|folder| files_in(kit, &format!("{folder}/")));
    within.chain(own.map(String::from)).filter(is_untouched).collect()
}
