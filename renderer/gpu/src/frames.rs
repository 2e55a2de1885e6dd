//! A ring of submissions, so that the CPU records one frame while the GPU draws another.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::commands::Commands;
use crate::device::Device;
use crate::error::Result;
use crate::timestamps::Span;

/// How many submissions the GPU may hold at once.
pub const FRAMES_IN_FLIGHT: usize = 2;

/// What a submission brought back, with the `note` that it was submitted with.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finished<T> {
    /// The caller's own record of the submission.
    pub note: T,
    /// One for each [`Commands::begin_span`], in order.
    pub spans: Vec<Option<Span>>,
    /// One for each [`Commands::download`], in order.
    pub downloads: Vec<Vec<u8>>,
}

/// The submissions of one device. `T` is a note that travels with each.
pub struct Frames<T> {
    idle: Vec<Commands>,
    in_flight: VecDeque<(Commands, T)>,
}

impl<T> Frames<T> {
    /// A ring of [`FRAMES_IN_FLIGHT`] submissions.
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let idle = (0..FRAMES_IN_FLIGHT).map(|_| Commands::new(device)).collect::<Result<_>>()?;
        Ok(Self { idle, in_flight: VecDeque::new() })
    }

    /// If the ring is full, waits for its oldest submission and returns that.
    pub fn make_room(&mut self) -> Result<Option<Finished<T>>> {
        if self.idle.is_empty() { self.wait_oldest() } else { Ok(None) }
    }

    /// Records commands and submits them. If `record` fails, nothing is submitted.
    /// Unless [`Self::make_room`] came first, the results of the oldest submission may be lost.
    pub fn submit(&mut self, record: impl FnOnce(&mut Commands) -> Result<T>) -> Result<()> {
        self.make_room()?;
        let commands = self.idle.last_mut().expect("there is room");
        commands.begin()?;
        let note = record(commands)?;
        commands.submit()?;
        self.in_flight.extend(self.idle.pop().map(|commands| (commands, note)));
        Ok(())
    }

    /// Waits for the oldest submission, if any is in flight.
    pub fn wait_oldest(&mut self) -> Result<Option<Finished<T>>> {
        let Some((mut commands, note)) = self.in_flight.pop_front() else { return Ok(None) };
        let results = commands.finish();
        self.idle.push(commands);
        let (spans, downloads) = results?;
        Ok(Some(Finished { note, spans, downloads }))
    }
}
