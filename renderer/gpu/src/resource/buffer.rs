//! Buffers, on the device and within the CPU's reach.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use crate::device::{Device, serial_number};
use crate::error::{During, Result};
use crate::memory::Memory;

/// A buffer that can serve any use.
pub struct Buffer {
    pub(crate) device: Arc<Device>,
    pub(crate) raw: vk::Buffer,
    pub(crate) serial: u64,
    pub(crate) bytes: u64,
    pub(super) memory: Option<Arc<Memory>>,
    /// Whether a host destroys it.
    is_borrowed: bool,
}

impl Buffer {
    /// Its size.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(super) fn unbound(device: &Arc<Device>, name: &str, bytes: u64) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let shaders = Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER;
        let inputs = Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::INDIRECT_BUFFER;
        // Vulkan has no empty buffers, and a shader's smallest array element is a vec4.
        let info = vk::BufferCreateInfo::default()
            .size(bytes.max(16))
            .usage(shaders | inputs | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        // SAFETY: `info` is complete.
        let raw = unsafe { device.raw.create_buffer(&info, None) }.during("create a buffer")?;
        device.name(raw, name);
        Ok(Self { device: device.clone(), raw, serial: serial_number(), bytes, memory: None, is_borrowed: false })
    }

    pub(crate) fn borrowed(device: &Arc<Device>, raw: vk::Buffer, bytes: u64) -> Self {
        Self { device: device.clone(), raw, serial: serial_number(), bytes, memory: None, is_borrowed: true }
    }

    pub(super) fn needs(&self) -> vk::MemoryRequirements {
        // SAFETY: the buffer is alive and belongs to this device.
        unsafe { self.device.raw.get_buffer_memory_requirements(self.raw) }
    }

    pub(super) fn bind(&self, memory: &Memory) -> Result<()> {
        // SAFETY: callers allocate for this buffer's requirements and keep the memory for as long as the buffer.
        unsafe { self.device.raw.bind_buffer_memory(self.raw, memory.allocation.memory(), memory.allocation.offset()) }
            .during("bind a buffer")
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.is_borrowed {
            return;
        }
        // SAFETY: commands hold a reference until they finish, so the GPU is done with this buffer.
        unsafe { self.device.raw.destroy_buffer(self.raw, None) }
    }
}

/// A coherent buffer that the CPU can reach, filled from the front.
pub(crate) struct HostBuffer {
    pub buffer: Buffer,
    memory: Memory,
    pub used: u64,
}

impl HostBuffer {
    pub fn new(device: &Arc<Device>, name: &str, bytes: u64, location: MemoryLocation) -> Result<Self> {
        let buffer = Buffer::unbound(device, name, bytes)?;
        let memory = Memory::allocate(device, name, buffer.needs(), location, true)?;
        buffer.bind(&memory)?;
        Ok(Self { buffer, memory, used: 0 })
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        self.memory.allocation.mapped_slice_mut().expect("host memory is mapped when it is allocated")
    }
}
