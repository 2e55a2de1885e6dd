//! A device's allocator, and the count of how much it has handed out.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{self, AllocatorCreateDesc};

use crate::adapter::Adapter;
use crate::error::{Error, Result};

const DEVICE_BLOCK_BYTES: u64 = 64 << 20;
const HOST_BLOCK_BYTES: u64 = 16 << 20;

/// A device's memory at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryUse {
    /// Bytes in live allocations.
    pub bytes: u64,
    /// Allocations made since the device was opened. It stands still while frames are steady.
    pub allocations_made: u64,
    /// The size of the device's largest heap of its own.
    pub capacity: u64,
}

pub(crate) struct Allocator {
    pub shared: Arc<Mutex<vulkan::Allocator>>,
    pub bytes: AtomicU64,
    pub allocations_made: AtomicU64,
    pub budget: u64,
    capacity: u64,
}

impl Allocator {
    pub fn new(instance: &ash::Instance, device: &ash::Device, adapter: &Adapter, budget: Option<u64>) -> Result<Self> {
        let allocator = vulkan::Allocator::new(&AllocatorCreateDesc {
            instance: instance.clone(),
            device: device.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(DEVICE_BLOCK_BYTES, HOST_BLOCK_BYTES),
        });
        let allocator = allocator.map_err(|error| Error::OutOfMemory(format!("its allocator ({error})")))?;
        let budget = budget.unwrap_or(u64::MAX);
        let capacity = adapter.memory.min(budget);
        Ok(Self {
            budget,
            capacity,
            shared: Arc::new(Mutex::new(allocator)),
            bytes: 0.into(),
            allocations_made: 0.into(),
        })
    }

    pub fn memory_use(&self) -> MemoryUse {
        MemoryUse {
            capacity: self.capacity,
            bytes: self.bytes.load(Relaxed),
            allocations_made: self.allocations_made.load(Relaxed),
        }
    }
}
