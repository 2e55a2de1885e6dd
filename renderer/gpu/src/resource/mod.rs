//! Images and buffers, alone or sharing memory.

mod buffer;
mod image;

use std::any::Any;
use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use serde::Serialize;

pub use self::buffer::Buffer;
pub(crate) use self::buffer::HostBuffer;
pub use self::image::Image;
use crate::access::Access;
use crate::device::Device;
use crate::error::{Error, Result};
use crate::format::ImageDesc;
use crate::memory::Memory;

/// What a resource is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// An image.
    Image(ImageDesc),
    /// A buffer of this many bytes.
    Buffer(u64),
}

impl Shape {
    /// Its size before any padding by the driver.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Image(desc) => desc.bytes(),
            Self::Buffer(bytes) => *bytes,
        }
    }

    /// Whether it is an image.
    pub fn is_image(&self) -> bool {
        matches!(self, Self::Image(_))
    }
}

/// All that is needed to create a resource.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ResourceDesc {
    /// Its name in errors and debuggers.
    pub name: Arc<str>,
    /// Its kind and size.
    pub shape: Shape,
    /// Every use that it will have.
    pub usage: Access,
}

/// An image or a buffer in device memory.
#[derive(Clone)]
#[allow(missing_docs)]
pub enum Resource {
    Image(Arc<Image>),
    Buffer(Arc<Buffer>),
}

impl Resource {
    /// Creates resources in one allocation, so that only one of them holds contents at a time.
    /// Those that the device cannot keep in the same type of memory get an allocation of their own.
    pub fn create_aliased(device: &Arc<Device>, descs: &[ResourceDesc]) -> Result<Vec<Self>> {
        let unbound = descs.iter().map(|desc| Unbound::new(device, desc)).collect::<Result<Vec<_>>>()?;
        let needs: Vec<_> = unbound.iter().map(Unbound::needs).collect();
        let compatible = |a: usize, b: usize| {
            needs[a].memory_type_bits == needs[b].memory_type_bits
                && descs[a].shape.is_image() == descs[b].shape.is_image()
        };

        let mut memories: Vec<Arc<Memory>> = Vec::new();
        for (index, desc) in descs.iter().enumerate() {
            let memory = match (0..index).find(|&earlier| compatible(earlier, index)) {
                Some(earlier) => memories[earlier].clone(),
                None => {
                    let sharers = (index..descs.len()).filter(|&other| compatible(index, other));
                    let all = sharers.fold(needs[index], |all, other| {
                        all.size(all.size.max(needs[other].size)).alignment(all.alignment.max(needs[other].alignment))
                    });
                    Arc::new(Memory::allocate(
                        device,
                        &desc.name,
                        all,
                        MemoryLocation::GpuOnly,
                        !desc.shape.is_image(),
                    )?)
                }
            };
            memories.push(memory);
        }
        unbound.into_iter().zip(memories).map(|(resource, memory)| resource.bind(memory)).collect()
    }

    /// Whether it was made on `device`, for these uses among others.
    pub(crate) fn serves(&self, device: &Arc<Device>, uses: Access) -> bool {
        match self {
            Self::Image(image) => image.serves(device, uses),
            Self::Buffer(buffer) => Arc::ptr_eq(&buffer.device, device),
        }
    }

    pub(crate) fn erased(&self) -> Arc<dyn Any + Send + Sync> {
        match self {
            Self::Image(image) => image.clone(),
            Self::Buffer(buffer) => buffer.clone(),
        }
    }
}

enum Unbound {
    Image(Image),
    Buffer(Buffer),
}

impl Unbound {
    fn new(device: &Arc<Device>, desc: &ResourceDesc) -> Result<Self> {
        let limit = |needed, allowed| Err(Error::Limit { what: format!("`{}`", desc.name), needed, allowed });
        let (max_side, max_storage) =
            (device.limits().max_image_dimension2_d, device.limits().max_storage_buffer_range);
        let max_edge = device.limits().max_image_dimension3_d;
        match desc.shape {
            Shape::Image(ImageDesc { width, height, depth: Some(depth), .. })
                if width.max(height).max(depth) > max_edge =>
            {
                limit(format!("{width}x{height}x{depth} texels"), format!("{max_edge} on a side"))
            }
            Shape::Image(image) if image.size().max_element() > max_side => {
                limit(format!("{}x{} pixels", image.width, image.height), format!("{max_side} on a side"))
            }
            Shape::Buffer(bytes) if bytes > max_storage.into() => {
                limit(format!("a buffer of {} MiB", bytes.div_ceil(1 << 20)), format!("{} MiB", max_storage >> 20))
            }
            Shape::Image(image) => Image::unbound(device, &desc.name, image, desc.usage).map(Self::Image),
            Shape::Buffer(bytes) => Buffer::unbound(device, &desc.name, bytes).map(Self::Buffer),
        }
    }

    fn needs(&self) -> vk::MemoryRequirements {
        match self {
            Self::Image(image) => image.needs(),
            Self::Buffer(buffer) => buffer.needs(),
        }
    }

    fn bind(self, memory: Arc<Memory>) -> Result<Resource> {
        match self {
            Self::Image(image) => image.bound(memory).map(Resource::Image),
            Self::Buffer(mut buffer) => {
                buffer.bind(&memory)?;
                buffer.memory = Some(memory);
                Ok(Resource::Buffer(Arc::new(buffer)))
            }
        }
    }
}
