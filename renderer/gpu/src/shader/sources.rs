//! Finds GLSL by name: beside the file that asks, in an overlay folder, or embedded.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

#[derive(Default)]
pub(super) struct Sources {
    pub overlays: Vec<PathBuf>,
    added: Mutex<HashMap<String, String>>,
    files_read: Mutex<BTreeSet<PathBuf>>,
}

/// A source's name for messages, and its text.
pub(super) type Found = (String, String);

impl Sources {
    pub fn find(&self, name: &str, included_from: Option<&str>) -> Result<Found, String> {
        let path = Path::new(name);
        if path.is_absolute() {
            return self.read(path);
        }
        let beside = included_from.map(Path::new).filter(|from| from.is_absolute()).and_then(Path::parent);
        let mut on_disk =
            beside.into_iter().chain(self.overlays.iter().rev().map(PathBuf::as_path)).map(|folder| folder.join(path));
        if let Some(file) = on_disk.find(|file| file.is_file()) {
            return self.read(&file);
        }
        let text = self.embedded(name).ok_or_else(|| format!("`{name}` is neither beside the shader nor built in"))?;
        Ok((name.into(), text))
    }

    pub fn add(&self, name: String, text: String) {
        self.added.lock().unwrap_or_else(PoisonError::into_inner).insert(name, text);
    }

    pub fn embedded(&self, name: &str) -> Option<String> {
        let added = self.added.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned();
        added.or_else(|| meniscus_shaders::source(name).map(String::from))
    }

    pub fn files_read(&self) -> Vec<PathBuf> {
        self.files_read.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    fn read(&self, path: &Path) -> Result<Found, String> {
        self.files_read.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
        let bytes = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        // GLSL is ASCII outside comments, but editors add a byte-order mark, and shaderc panics on a NUL.
        if bytes.contains(&0) {
            return Err(format!("{} is not plain text. Save it as UTF-8", path.display()));
        }
        Ok((path.display().to_string(), String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into()))
    }
}
