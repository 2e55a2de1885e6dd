//! Device memory.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use crate::device::Device;
use crate::error::{Error, Result};

/// One allocation. Several resources may be bound to it.
pub(crate) struct Memory {
    device: Arc<Device>,
    pub allocation: Allocation,
}

impl Memory {
    /// `linear` is true for buffers, which must not share a page with images.
    pub fn allocate(
        device: &Arc<Device>,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        let allocator = &device.allocator;
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc = AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        let fits = allocator.bytes.load(Relaxed) + requirements.size <= allocator.budget;
        let allocate = || allocator.shared.lock().unwrap_or_else(PoisonError::into_inner).allocate(&desc).ok();
        let allocation = fits
            .then(allocate)
            .flatten()
            .ok_or_else(|| Error::OutOfMemory(format!("`{name}` ({} MiB)", requirements.size >> 20)))?;
        allocator.bytes.fetch_add(allocation.size(), Relaxed);
        allocator.allocations_made.fetch_add(1, Relaxed);
        Ok(Self { device: device.clone(), allocation })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let allocator = &self.device.allocator;
        allocator.bytes.fetch_sub(self.allocation.size(), Relaxed);
        let freed =
            allocator.shared.lock().unwrap_or_else(PoisonError::into_inner).free(std::mem::take(&mut self.allocation));
        if let Err(error) = freed {
            tracing::warn!("GPU memory was not freed: {error}");
        }
    }
}
