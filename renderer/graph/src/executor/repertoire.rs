//! The commands of recent graphs. One like them needs no plan and no recording, but only its own bytes.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use meniscus_gpu::{Program, Routine};

use super::outline::{Key, Outline};
use super::residency::{Holdings, Residency};
use crate::graph::Graph;
use crate::outcome::Outcome;
use crate::pass::Work;

/// Enough for a window's three images, times the few counts of steps that fall between its frames.
const MOST_KEPT: usize = 24;
/// Commands with more uploads and downloads than this are not worth the memory of keeping.
pub(super) const MOST_HOST_BYTES: u64 = 1 << 20;

/// What goes with a routine.
pub(super) struct Script {
    key: Key,
    /// For each time that the routine staged bytes, the number of their payload.
    pub staged: Vec<usize>,
    pub outcome: Outcome,
    pub holdings: Holdings,
    /// The key names them by address, which these keep from being reused.
    programs: Vec<Weak<Program>>,
}

/// Those that are not in flight, the longest unused first.
#[derive(Default)]
pub(super) struct Repertoire(Vec<(Script, Routine)>);

impl Script {
    /// `staged` has the address of the bytes that the routine staged each time.
    pub fn new(graph: &Graph, outline: Outline, staged: &[usize], outcome: Outcome, holdings: Holdings) -> Self {
        let numbers: HashMap<_, _> = outline.payloads.iter().map(|bytes| bytes.as_ptr().addr()).zip(0..).collect();
        let mut programs = Vec::new();
        for pass in &graph.passes {
            match &pass.work {
                Work::Dispatch { program, .. } => programs.push(Arc::downgrade(program)),
                Work::Render { draws, .. } => programs.extend(draws.iter().map(|draw| Arc::downgrade(&draw.program))),
                _ => {}
            }
        }
        programs.dedup_by(|a, b| a.ptr_eq(b));
        Self {
            key: outline.key,
            staged: staged.iter().map(|address| numbers[address]).collect(),
            outcome,
            holdings,
            programs,
        }
    }
}

impl Repertoire {
    pub fn take(&mut self, key: &Key) -> Option<(Script, Routine)> {
        self.0.iter().rposition(|(script, _)| script.key == *key).map(|index| self.0.remove(index))
    }

    /// The routine to record over, if there is no room for another.
    pub fn spare(&mut self) -> Option<Routine> {
        (self.0.len() >= MOST_KEPT).then(|| self.0.remove(0).1)
    }

    pub fn put(&mut self, script: Script, routine: Routine) {
        self.0.push((script, routine));
    }

    /// Lets go of the routines that hold memory or pipelines that nothing else does.
    pub fn forget_stale(&mut self, residency: &Residency) {
        let has_programs = |script: &Script| script.programs.iter().all(|program| program.strong_count() > 0);
        self.0.retain(|(script, _)| residency.has(&script.holdings) && has_programs(script));
    }
}
