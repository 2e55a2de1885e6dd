//! Numbered particle files, and what stays the same for all of them.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread::ScopedJoinHandle;

use meniscus_compute::orbs::Survey;
use meniscus_frame::Bounds;
use meniscus_pack::{Problem, Result};

use crate::particles::{Carrying, Particles};
use crate::snapshot::{Recipe, Snapshot};
use meniscus_numbers::orbs::settings::Orbs;

/// The camera, radius and blend come from this many files, spread over the sequence.
const SURVEYED_FILES: usize = 16;
const GAPS_NAMED: usize = 8;
const MAX_READERS: usize = 8;
/// On disk. Particles take several times that while they are read.
const MAX_BYTES_IN_READING: u64 = 256 << 20;

/// The files of a pattern, each under the frame that it starts at.
pub struct Listing {
    files: BTreeMap<u64, PathBuf>,
    /// The numbers of the first few missing files, and how many there are.
    gaps: (Vec<u64>, u64),
}

impl Listing {
    pub fn find(pattern: &Path) -> Result<Self> {
        let fault = |message: String| Problem::in_file(pattern, message);
        let name = pattern.file_name().unwrap_or_default().to_string_lossy();
        let (before, after) = name.split_once('*').ok_or_else(|| fault("put the `*` in the file's own name".into()))?;
        let folder = pattern.with_file_name(".");
        let entries = folder.read_dir().map_err(|error| fault(format!("its folder cannot be read: {error}")))?;

        let mut numbered = BTreeMap::new();
        for name in entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()) {
            let middle = name.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
            let Some(number) = middle.and_then(last_number) else { continue };
            if let Some(other) = numbered.insert(number, pattern.with_file_name(&name)) {
                return Err(fault(format!("{name} and {} have the same number. Narrow the pattern", other.display())));
            }
        }
        let first =
            *numbered.keys().next().ok_or_else(|| fault("no numbered file matches. Check the pattern".into()))?;

        // Simulators often save every nth step, which is no gap.
        let step = numbered.keys().fold(0, |step, number| greatest_common_divisor(step, number - first)).max(1);
        let files: BTreeMap<_, _> =
            numbered.into_iter().map(|(number, path)| ((number - first) / step, path)).collect();
        let last = files.keys().next_back().copied().unwrap_or(0);
        let missing = (0..last).filter(|frame| !files.contains_key(frame)).map(|frame| first + frame * step);
        Ok(Self { gaps: (missing.take(GAPS_NAMED).collect(), last - (files.len() as u64 - 1)), files })
    }

    /// The frame whose file shows at `frame`: the latest that is there.
    fn showing(&self, frame: u64) -> u64 {
        self.files.range(..=frame).next_back().map_or(0, |(frame, _)| *frame)
    }
}

fn last_number(text: &str) -> Option<u64> {
    text.rsplit(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// What stays the same for a whole sequence.
pub struct Sequence {
    listing: Listing,
    pub recipe: Recipe,
    /// The survey of its fullest file, with a `bulk` that holds the others too.
    pub survey: Survey,
    /// Whether that file was read for velocities, and has them.
    pub has_velocities: bool,
}

impl Sequence {
    pub fn open(pattern: &Path, orbs: &Orbs) -> Result<Self> {
        let listing = Listing::find(pattern)?;
        if let (numbers, count @ 1..) = &listing.gaps {
            tracing::warn!(
                "{}: {count} missing, starting with {numbers:?}. The file before each gap is held",
                pattern.display()
            );
        }
        let paths: Vec<_> = listing.files.values().collect();
        let spread = SURVEYED_FILES.min(paths.len());
        let surveyed: Vec<_> =
            (0..spread).map(|index| paths[index * (paths.len() - 1) / (spread - 1).max(1)]).collect();
        let read = |path: &Path| Particles::read(path, orbs.color_by.as_deref());
        let counts = side_by_side(&surveyed, |path| Ok(read(path)?.positions.len()))?;
        let fullest = surveyed[(0..spread).rev().max_by_key(|index| counts[*index]).unwrap_or(0)];
        let fullest = Particles::read_carrying(fullest, orbs.color_by.as_deref(), &Carrying::of(orbs))?;

        let recipe = Recipe::new(orbs, fullest.listed());
        let snapshot = recipe.snapshot(fullest.listed(), None);
        let (mut survey, has_velocities) = (snapshot.survey, snapshot.velocities().is_some());
        let others =
            side_by_side(&surveyed, |path| Ok(Survey::of(&recipe.spheres(read(path)?.listed()), survey.blend)))?;
        survey.bulk = others.iter().filter(|it| it.count > 0).map(|it| it.bulk).fold(survey.bulk, Bounds::union);
        Ok(Self { listing, recipe, survey, has_velocities })
    }

    /// One whose recipe is already known.
    pub fn following(pattern: &Path, recipe: Recipe) -> Result<Self> {
        Ok(Self { listing: Listing::find(pattern)?, survey: recipe.survey(&[]), recipe, has_velocities: false })
    }

    /// The frame whose file shows at `frame`.
    pub fn showing(&self, frame: u64) -> u64 {
        self.listing.showing(frame)
    }

    /// The first frame from `frame` on that has a file of its own.
    pub fn next_from(&self, frame: u64) -> Option<u64> {
        self.listing.files.range(frame..).next().map(|(frame, _)| *frame)
    }

    /// `frame` has a file of its own.
    pub fn read(&self, frame: u64, carrying: &Carrying) -> Result<Snapshot> {
        self.recipe.read(&self.listing.files[&frame], self.survey, carrying)
    }

    /// How many of its files to read at once.
    pub fn readers(&self) -> usize {
        readers(self.listing.files.values().next_back().map_or(Path::new(""), PathBuf::as_path))
    }
}

/// How many files like this one to read at once: enough to keep up with a screen, unless they would fill memory.
fn readers(path: &Path) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let room = MAX_BYTES_IN_READING / path.metadata().map_or(1, |metadata| metadata.len().max(1));
    (cores / 2).min(room as usize).clamp(1, MAX_READERS)
}

fn side_by_side<T: Send>(paths: &[&PathBuf], work: impl Fn(&Path) -> Result<T> + Sync) -> Result<Vec<T>> {
    let mut results = Vec::new();
    for paths in paths.chunks(paths.last().map_or(1, |path| readers(path))) {
        results.extend(std::thread::scope(|scope| {
            let threads: Vec<_> = paths.iter().map(|path| scope.spawn(|| work(path))).collect();
            let join = |thread: ScopedJoinHandle<_>| thread.join().unwrap_or_else(|panic| resume_unwind(panic));
            threads.into_iter().map(join).collect::<Result<Vec<_>>>()
        })?);
    }
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_play_in_numeric_order_and_a_gap_holds_the_file_before() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["f_5.csv", "f_10.csv", "f_100.csv", "f_15.csv", "f_notes.csv", "g_20.csv"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let listing = Listing::find(&folder.path().join("f_*.csv")).unwrap();
        let showing = |frame| listing.files[&listing.showing(frame)].file_name().unwrap().to_str().unwrap();
        assert_eq!(
            [0, 1, 2, 18, 19, 99].map(showing),
            ["f_5.csv", "f_10.csv", "f_15.csv", "f_15.csv", "f_100.csv", "f_100.csv"]
        );
        assert_eq!(listing.gaps, (vec![20, 25, 30, 35, 40, 45, 50, 55], 16));
    }
}
