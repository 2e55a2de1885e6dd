//! A device, images and buffers that belong to another program's renderer.

use std::sync::Arc;

use ash::vk;

use crate::access::Access;
use crate::adapter::Adapter;
use crate::device::Device;
use crate::error::{Error, Result};
use crate::format::{Format, ImageDesc};
use crate::instance::Instance;
use crate::resource::{Buffer, Image};

/// The Vulkan objects of a host. Meniscus destroys none of them.
#[derive(Clone)]
pub struct Host {
    /// Its loader.
    pub entry: ash::Entry,
    /// Made for Vulkan 1.3 or later.
    pub instance: ash::Instance,
    /// The physical device.
    pub adapter: vk::PhysicalDevice,
    /// Made with `dynamicRendering`, `synchronization2` and `maintenance4`.
    pub device: ash::Device,
    /// The core features that the device was made with. `robustBufferAccess` is needed. `tessellationShader` and
    /// `samplerAnisotropy` are used if they are there.
    pub features: vk::PhysicalDeviceFeatures,
    /// The family of `queue`, with graphics and compute. The host's command buffers and resources belong to it.
    pub queue_family: u32,
    /// The queue that the host submits its frames to.
    pub queue: vk::Queue,
}

impl Device {
    /// Takes a host's device for its own work.
    ///
    /// # Safety
    ///
    /// The objects must be as [`Host`] describes them, and outlive the result and all that is made from it. The host
    /// must not use the queue on another thread while work is submitted through the result.
    #[doc(hidden)]
    pub unsafe fn adopt(host: Host) -> Result<Arc<Self>> {
        let instance = Arc::new(Instance::adopted(host.entry, host.instance));
        let is_hosts = |_, family| family == host.queue_family;
        let mut adapter = Adapter::inspect(&instance.raw, 0, host.adapter, &is_hosts)?;
        adapter.features = host.features;
        let lacks_robustness = host.features.robust_buffer_access == vk::FALSE;
        let reason = match adapter.unusable.take() {
            _ if adapter.queue_family != host.queue_family => Some("the host's queue lacks graphics or compute".into()),
            None => lacks_robustness.then(|| "the host has not enabled `robustBufferAccess`".into()),
            reason => reason,
        };
        match reason {
            Some(reason) => Err(Error::UnusableDevice { name: adapter.name, reason }),
            None => Self::furnish(instance, adapter, host.device, host.queue, None),
        }
    }
}

impl Image {
    /// A host's render target, which can also be read as a texture.
    ///
    /// # Safety
    ///
    /// It must be of this device, shape and uses, and outlive the result.
    #[doc(hidden)]
    pub unsafe fn of_host(device: &Arc<Device>, raw: vk::Image, desc: ImageDesc) -> Result<Arc<Self>> {
        let target = if desc.format == Format::Depth32Float { Access::DEPTH_TARGET } else { Access::COLOR_TARGET };
        Self::borrowed(device, raw, desc, target | Access::DRAW_SAMPLED, Arc::new(()))
    }
}

impl Buffer {
    /// A host's storage buffer.
    ///
    /// # Safety
    ///
    /// It must be of this device, have at least this size, and outlive the result.
    #[doc(hidden)]
    pub unsafe fn of_host(device: &Arc<Device>, raw: vk::Buffer, bytes: u64) -> Arc<Self> {
        Arc::new(Self::borrowed(device, raw, bytes))
    }
}
