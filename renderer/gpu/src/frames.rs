//! A ring of submissions, so that the CPU records one frame while the GPU draws another.

use std::collections::VecDeque;
use std::sync::Arc;

use ash::vk;

use crate::commands::{Commands, Routine};
use crate::device::Device;
use crate::error::Result;
use crate::timestamps::Span;

/// How many submissions the GPU may hold at once.
pub const FRAMES_IN_FLIGHT: usize = 2;
const LEAST_CHUNK_BYTES: u64 = 256 << 10;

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
    /// The routine that it began with, free to be submitted again.
    pub routine: Option<Routine>,
}

/// The submissions of one device. `T` is a note that travels with each.
pub struct Frames<T> {
    idle: Vec<Commands>,
    /// The commands come first, since dropping them waits for the routine too.
    in_flight: VecDeque<(Commands, Option<Routine>, T)>,
}

impl<T> Frames<T> {
    /// A ring of [`FRAMES_IN_FLIGHT`] submissions.
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let idle = (0..FRAMES_IN_FLIGHT).map(|_| Commands::new(device, LEAST_CHUNK_BYTES)).collect::<Result<_>>()?;
        Ok(Self { idle, in_flight: VecDeque::new() })
    }

    /// If the ring is full, waits for its oldest submission and returns that.
    pub fn make_room(&mut self) -> Result<Option<Finished<T>>> {
        if self.idle.is_empty() { self.wait_oldest() } else { Ok(None) }
    }

    /// Records commands and submits them. If `record` fails, nothing is submitted but what it flushed.
    /// Unless [`Self::make_room`] came first, the results of the oldest submission may be lost.
    pub fn submit(&mut self, record: impl FnOnce(&mut Commands) -> Result<T>) -> Result<()> {
        self.submit_after(None, record)
    }

    /// Like [`Self::submit`], with a routine that runs first. Its spans and downloads come first too.
    pub fn submit_after(
        &mut self,
        routine: Option<Routine>,
        record: impl FnOnce(&mut Commands) -> Result<T>,
    ) -> Result<()> {
        self.make_room()?;
        let commands = self.idle.last_mut().expect("there is room");
        commands.begin(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT)?;
        let note = record(commands)?;
        commands.submit(routine.as_ref())?;
        self.in_flight.extend(self.idle.pop().map(|commands| (commands, routine, note)));
        Ok(())
    }

    /// Waits for the oldest submission, if any is in flight.
    pub fn wait_oldest(&mut self) -> Result<Option<Finished<T>>> {
        let Some((mut commands, mut routine, note)) = self.in_flight.pop_front() else { return Ok(None) };
        let results = commands.wait().and_then(|()| commands.results());
        self.idle.push(commands);
        let own = results?;
        let (mut spans, mut downloads) = routine.as_mut().map(|it| it.0.results()).transpose()?.unwrap_or_default();
        spans.extend(own.0);
        downloads.extend(own.1);
        Ok(Some(Finished { note, spans, downloads, routine }))
    }
}
