//! Numbered particle files, played in order and read ahead of the frame.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use meniscus_compute::orbs::Survey;
use meniscus_frame::Bounds;
use meniscus_pack::{Problem, Result};

use crate::particles::Particles;
use crate::settings::Orbs;
use crate::snapshot::{Recipe, Snapshot};

/// The camera, radius and blend come from this many files, spread over the sequence.
const SURVEYED_FILES: usize = 16;
const GAPS_NAMED: usize = 8;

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
    attribute: Option<String>,
    pub recipe: Recipe,
    /// The survey of its fullest file, with a `bulk` that holds the others too.
    pub survey: Survey,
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
        let surveyed = || {
            let path = |index: usize| paths[index * (paths.len() - 1) / (spread - 1).max(1)];
            (0..spread).map(move |index| Particles::read(path(index), orbs.color_by.as_deref()))
        };
        let fullest = surveyed().try_fold(Particles::default(), |fullest, particles| {
            particles.map(|it| if it.positions.len() > fullest.positions.len() { it } else { fullest })
        })?;

        let recipe = Recipe::new(orbs, &fullest);
        let mut survey = recipe.snapshot(&fullest).survey;
        for particles in surveyed() {
            let other = Survey::of(&recipe.spheres(&particles?), survey.blend);
            survey.bulk = Bounds::union(survey.bulk, if other.count > 0 { other.bulk } else { survey.bulk });
        }
        Ok(Self { listing, attribute: orbs.color_by.clone(), recipe, survey })
    }

    fn read(&self, frame: u64) -> Result<Snapshot> {
        Ok(self.recipe.snapshot(&Particles::read(&self.listing.files[&frame], self.attribute.as_deref())?))
    }
}

/// Holds the file that is showing, and reads the one that is likely to be next.
pub struct Playback {
    sequence: Arc<Sequence>,
    showing: Option<(u64, Arc<Snapshot>)>,
    ahead: Option<(u64, JoinHandle<Result<Snapshot>>)>,
}

impl Playback {
    pub fn new(sequence: Arc<Sequence>) -> Self {
        Self { sequence, showing: None, ahead: None }
    }

    /// The orbs at a frame. After the last file, that one stays.
    pub fn at(&mut self, frame: u64) -> Result<Arc<Snapshot>> {
        let listing = &self.sequence.listing;
        let frame = listing.showing(frame);
        let stride = match &self.showing {
            Some((shown, snapshot)) if *shown == frame => return Ok(snapshot.clone()),
            Some((shown, _)) => frame.saturating_sub(*shown).max(1),
            None => 1,
        };
        let ready = self.ahead.take().and_then(|(read, reader)| reader.join().ok().filter(|_| read == frame));
        let snapshot = Arc::new(ready.unwrap_or_else(|| self.sequence.read(frame))?);

        self.ahead = listing.files.range(frame.saturating_add(stride)..).next().map(|(&next, _)| {
            let sequence = self.sequence.clone();
            (next, std::thread::spawn(move || sequence.read(next)))
        });
        self.showing = Some((frame, snapshot.clone()));
        Ok(snapshot)
    }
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
