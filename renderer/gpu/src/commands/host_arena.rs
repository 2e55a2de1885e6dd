//! Host-visible memory that one submission fills, and the next reuses.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use crate::device::{Device, serial_number};
use crate::error::Result;
use crate::resource::HostBuffer;

/// The largest uniform offset alignment that Vulkan allows a device to ask for.
const ALIGNMENT: u64 = 256;
/// Only the first of a picture's samples uploads, and only the last downloads, and pinning memory takes milliseconds. So
/// an arena that needs again what it has just freed keeps its chunks for so many submissions that hardly use them.
const PATIENCE: u32 = 16;

/// Bytes in host-visible memory, valid for the submission that staged them.
#[derive(Clone, Copy, Debug)]
pub struct Staged {
    pub(crate) buffer: vk::Buffer,
    pub(crate) serial: u64,
    pub(crate) offset: u64,
    pub(crate) bytes: u64,
    chunk: usize,
    round: u64,
}

pub(super) struct HostArena {
    device: Arc<Device>,
    name: &'static str,
    location: MemoryLocation,
    least_chunk: u64,
    chunks: Vec<HostBuffer>,
    /// The size of the chunk that was last freed, and how many more submissions keep every chunk.
    freed: u64,
    patience: u32,
    /// Changes whenever the arena is emptied.
    round: u64,
}

impl HostArena {
    pub fn new(device: &Arc<Device>, name: &'static str, location: MemoryLocation, least_chunk: u64) -> Self {
        let (chunks, freed, patience) = Default::default();
        Self { device: device.clone(), name, location, least_chunk, chunks, freed, patience, round: serial_number() }
    }

    /// Empties the arena, and frees the large chunks that the last submission hardly used, as after a scene's upload.
    pub fn reset(&mut self) {
        self.round = serial_number();
        self.patience = self.patience.saturating_sub(1);
        self.chunks.retain_mut(|chunk| {
            let (used, size) = (std::mem::take(&mut chunk.used), chunk.buffer.bytes);
            let is_kept = size == self.least_chunk || used > size / 8 || self.patience > 0;
            self.freed = if is_kept { self.freed } else { size };
            is_kept
        });
    }

    pub fn reserve(&mut self, bytes: u64) -> Result<Staged> {
        let room = bytes.next_multiple_of(ALIGNMENT);
        if (self.freed / 2..self.freed).contains(&room) {
            self.patience = PATIENCE;
        }
        let chunk = match self.chunks.iter().position(|chunk| chunk.used + room <= chunk.buffer.bytes) {
            Some(chunk) => chunk,
            None => {
                // Slack lets an upload that grows a little each frame keep its chunk.
                let size = (room + room / 4).max(self.least_chunk);
                self.chunks.push(HostBuffer::new(&self.device, self.name, size, self.location)?);
                self.chunks.len() - 1
            }
        };
        let offset = self.chunks[chunk].used;
        self.chunks[chunk].used += room;
        let buffer = &self.chunks[chunk].buffer;
        Ok(Staged { buffer: buffer.raw, serial: buffer.serial, offset, bytes, chunk, round: self.round })
    }

    /// Whether the bytes were reserved here since the last reset.
    pub fn holds(&self, staged: &Staged) -> bool {
        staged.round == self.round
    }

    pub fn bytes(&mut self, staged: Staged) -> &mut [u8] {
        &mut self.chunks[staged.chunk].bytes()[staged.offset as usize..][..staged.bytes as usize]
    }
}
