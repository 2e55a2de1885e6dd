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
const MOST_RETIRED: usize = 8;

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
    /// A host's command buffer, which takes the place of submissions while it is lent, and the number of its frame.
    lent: Option<(vk::CommandBuffer, u64)>,
    /// What has been recorded for a host, by its frame. One that failed has no note.
    hosted: VecDeque<(u64, Commands, Option<T>)>,
    retired: Vec<Commands>,
    device: Arc<Device>,
}

impl<T> Frames<T> {
    /// A ring of [`FRAMES_IN_FLIGHT`] submissions.
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let idle = (0..FRAMES_IN_FLIGHT).map(|_| Commands::new(device, LEAST_CHUNK_BYTES)).collect::<Result<_>>()?;
        let (in_flight, hosted, retired) = Default::default();
        Ok(Self { idle, in_flight, lent: None, hosted, retired, device: device.clone() })
    }

    /// From now on, records into a host's command buffer for its frame of some number, and submits nothing.
    ///
    /// # Safety
    ///
    /// The buffer must be of this device's queue family, and recording outside rendering for as long as it is lent. The
    /// host must submit it once, in order. The ring must not be dropped until the device has finished it.
    #[doc(hidden)]
    pub unsafe fn record_into(&mut self, lent: Option<(vk::CommandBuffer, u64)>) {
        self.lent = lent;
    }

    /// Whether it has a host's command buffer.
    #[doc(hidden)]
    pub fn is_hosted(&self) -> bool {
        self.lent.is_some()
    }

    /// The results of what was recorded for a host's frames up to a number.
    ///
    /// # Safety
    ///
    /// The device must have finished those frames.
    #[doc(hidden)]
    pub unsafe fn retire(&mut self, number: u64) -> Result<Vec<Finished<T>>> {
        let mut finished = Vec::new();
        while let Some((_, mut commands, note)) = self.hosted.pop_front_if(|(frame, ..)| *frame <= number) {
            commands.wait()?;
            if let Some(note) = note {
                let (spans, downloads) = commands.results()?;
                finished.push(Finished { note, spans, downloads, routine: None });
            }
            self.retired.push(commands);
        }
        // A jump in time takes many more than a frame does.
        self.retired.truncate(MOST_RETIRED);
        Ok(finished)
    }

    fn record_for_host(
        &mut self,
        (lent, frame): (vk::CommandBuffer, u64),
        record: impl FnOnce(&mut Commands) -> Result<T>,
    ) -> Result<()> {
        let mut commands = self.retired.pop().map_or_else(|| Commands::new(&self.device, LEAST_CHUNK_BYTES), Ok)?;
        let (note, result) = match commands.record_into(lent, record) {
            Ok(note) => (Some(note), Ok(())),
            Err(error) => (None, Err(error)),
        };
        self.hosted.push_back((frame, commands, note));
        result
    }

    /// If the ring is full, waits for its oldest submission and returns that.
    pub fn make_room(&mut self) -> Result<Option<Finished<T>>> {
        if self.idle.is_empty() && !self.is_hosted() { self.wait_oldest() } else { Ok(None) }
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
        if let Some(lent) = self.lent.filter(|_| routine.is_none()) {
            return self.record_for_host(lent, record);
        }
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
