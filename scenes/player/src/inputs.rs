//! The files that a scene reads, so that no result is saved over one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use meniscus_pack::files::identity;

use crate::error::{Error, Result};

pub struct Inputs {
    files: HashSet<PathBuf>,
    /// What comes before and after the `*` of each sequence.
    patterns: Vec<(String, String)>,
}

impl Inputs {
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let files: HashSet<_> = files.into_iter().map(|file| identity(&file)).collect();
        let halves =
            |file: &PathBuf| file.to_str()?.rsplit_once('*').map(|(before, after)| (before.into(), after.into()));
        Self { patterns: files.iter().filter_map(halves).collect(), files }
    }

    /// Refuses a file that the scene reads, or would take for one of a sequence that it reads.
    pub fn protect(&self, output: &Path) -> Result<()> {
        let file = identity(output);
        let is_in_sequence = |(before, after): &(String, String)| {
            let middle = file.to_str().and_then(|name| name.strip_prefix(before)?.strip_suffix(after));
            middle.is_some_and(|it| !it.contains(std::path::is_separator) && it.contains(|c: char| c.is_ascii_digit()))
        };
        if self.files.contains(&file) || self.patterns.iter().any(is_in_sequence) {
            let remedy = "Save under another, or in another folder";
            return Err(Error::Input(format!("{}: the scene reads a file of this name. {remedy}", output.display())));
        }
        Ok(())
    }
}
