//! Notices when files change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(120);

type Stamp = Option<(SystemTime, u64)>;

/// Asks about files by name, so it does not matter whether an editor writes in place or renames a new file over the old.
pub struct Watch {
    stamps: HashMap<PathBuf, Stamp>,
    last_look: Instant,
    unsettled: Vec<PathBuf>,
}

fn stamp(file: &Path) -> Stamp {
    file.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

impl Watch {
    pub fn new() -> Self {
        Self { stamps: HashMap::new(), last_look: Instant::now(), unsettled: Vec::new() }
    }

    pub fn add(&mut self, files: Vec<PathBuf>) {
        for file in files {
            self.stamps.entry(file).or_insert_with_key(|file| stamp(file));
        }
    }

    /// The files that have changed, once none is changing any more: a save may take several steps.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        if self.last_look.elapsed() < INTERVAL {
            return Vec::new();
        }
        self.last_look = Instant::now();
        let known = self.unsettled.len();
        for (file, last) in &mut self.stamps {
            if std::mem::replace(last, stamp(file)) != *last {
                self.unsettled.push(file.clone());
            }
        }
        if self.unsettled.len() == known { std::mem::take(&mut self.unsettled) } else { Vec::new() }
    }
}
