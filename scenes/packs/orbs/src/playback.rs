//! Plays a sequence of files, reading several ahead of the frame.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use meniscus_pack::Result;

use crate::particles::Carrying;
use crate::sequence::Sequence;
use crate::snapshot::Snapshot;

/// Particles that are kept, and not made in each frame.
#[derive(Clone)]
pub enum Stored {
    Still(Arc<Snapshot>),
    Files(Files),
}

impl Stored {
    pub fn at(&self, time: f64) -> Result<Arc<Snapshot>> {
        match self {
            Self::Still(snapshot) => Ok(snapshot.clone()),
            Self::Files(files) => files.playback().at(files.frame_at(time)),
        }
    }

    /// When the particles that show at `time` began to.
    pub fn shown_since(&self, time: f64) -> f64 {
        let Self::Files(files) = self else { return 0.0 };
        files.sequence.showing(files.frame_at(time)) as f64 / files.fps
    }
}

/// A sequence in time. Clones share what has been read.
#[derive(Clone)]
pub struct Files {
    pub sequence: Arc<Sequence>,
    fps: f64,
    playback: Arc<Mutex<Playback>>,
}

impl Files {
    pub fn new(sequence: Arc<Sequence>, fps: f64) -> Self {
        Self { playback: Arc::new(Mutex::new(Playback::new(sequence.clone()))), sequence, fps }
    }

    /// From now on, snapshots carry this.
    pub fn carry(&self, carrying: Carrying) {
        let mut playback = self.playback();
        if playback.carrying != carrying {
            *playback = Playback { carrying, ..Playback::new(self.sequence.clone()) };
        }
    }

    /// The allowance keeps frame n at n / fps in spite of rounding.
    fn frame_at(&self, time: f64) -> u64 {
        (time * self.fps + 1e-6) as u64
    }

    fn playback(&self) -> MutexGuard<'_, Playback> {
        self.playback.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Holds the file that is showing, and reads those that are likely to be next.
struct Playback {
    sequence: Arc<Sequence>,
    readers: usize,
    carrying: Carrying,
    showing: Option<(u64, Arc<Snapshot>)>,
    /// How many frames the last change of file moved on by.
    stride: u64,
    ahead: BTreeMap<u64, JoinHandle<Result<Snapshot>>>,
}

impl Playback {
    fn new(sequence: Arc<Sequence>) -> Self {
        let readers = sequence.readers();
        Self { sequence, readers, carrying: Carrying::Nothing, showing: None, stride: u64::MAX, ahead: BTreeMap::new() }
    }

    /// The orbs at a frame. After the last file, that one stays.
    fn at(&mut self, frame: u64) -> Result<Arc<Snapshot>> {
        let frame = self.sequence.showing(frame);
        let stride = match &self.showing {
            Some((shown, snapshot)) if *shown == frame => return Ok(snapshot.clone()),
            Some((shown, _)) => frame.saturating_sub(*shown).max(1),
            None => 1,
        };
        let reader = self.ahead.remove(&frame);
        // One late frame is no reason to expect more.
        self.read_ahead(frame, stride.min(self.stride));
        self.stride = stride;

        let ready = reader.and_then(|reader| reader.join().ok());
        let snapshot = Arc::new(ready.unwrap_or_else(|| self.sequence.read(frame, &self.carrying))?);
        self.showing = Some((frame, snapshot.clone()));
        Ok(snapshot)
    }

    fn read_ahead(&mut self, frame: u64, stride: u64) {
        let after = |frame: &u64| self.sequence.next_from(frame.saturating_add(stride));
        let wanted: Vec<_> = std::iter::successors(after(&frame), after).take(self.readers).collect();
        // A reader that is no longer wanted keeps its place until it ends, so that scrubbing cannot pile them up.
        self.ahead.retain(|frame, reader| wanted.contains(frame) || !reader.is_finished());
        for frame in wanted {
            if self.ahead.len() < self.readers && !self.ahead.contains_key(&frame) {
                let (sequence, carrying) = (self.sequence.clone(), self.carrying.clone());
                self.ahead.insert(frame, std::thread::spawn(move || sequence.read(frame, &carrying)));
            }
        }
    }
}
