//! Images and buffers, alone or sharing memory.

use std::any::Any;
use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use serde::Serialize;

use crate::access::Access;
use crate::device::Device;
use crate::error::{During, Error, Result};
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
            // SAFETY: the image is alive and belongs to this device.
            Self::Image(image) => unsafe { image.device.raw.get_image_memory_requirements(image.raw) },
            Self::Buffer(buffer) => buffer.needs(),
        }
    }

    fn bind(self, memory: Arc<Memory>) -> Result<Resource> {
        match self {
            Self::Image(mut image) => {
                let allocation = &memory.allocation;
                // SAFETY: the allocation meets the image's requirements, and the image keeps it alive.
                unsafe { image.device.raw.bind_image_memory(image.raw, allocation.memory(), allocation.offset()) }
                    .during("bind an image")?;
                image.memory = Some(memory);
                image.with_view().map(Resource::Image)
            }
            Self::Buffer(mut buffer) => {
                buffer.bind(&memory)?;
                buffer.memory = Some(memory);
                Ok(Resource::Buffer(Arc::new(buffer)))
            }
        }
    }
}

/// An image with a view of the whole of it.
pub struct Image {
    device: Arc<Device>,
    pub(crate) raw: vk::Image,
    pub(crate) view: vk::ImageView,
    desc: ImageDesc,
    usage: Access,
    memory: Option<Arc<Memory>>,
    /// Set when something else, such as a swapchain, destroys the image.
    owner: Option<Arc<dyn Any + Send + Sync>>,
}

impl Image {
    /// Its shape.
    pub fn desc(&self) -> ImageDesc {
        self.desc
    }

    fn unbound(device: &Arc<Device>, name: &str, desc: ImageDesc, usage: Access) -> Result<Self> {
        let info = vk::ImageCreateInfo::default()
            .image_type(if desc.depth.is_some() { vk::ImageType::TYPE_3D } else { vk::ImageType::TYPE_2D })
            .format(desc.format.vk())
            .extent(desc.vk_extent(0))
            .mip_levels(desc.levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::from_raw(desc.samples))
            .usage(usage.image_usage());
        // SAFETY: `info` is complete, and its size was checked against the device's limit.
        let raw = unsafe { device.raw.create_image(&info, None) }.during("create an image")?;
        device.name(raw, name);
        Ok(Self { device: device.clone(), raw, view: vk::ImageView::null(), desc, usage, memory: None, owner: None })
    }

    /// Wraps a render target that `owner` will destroy.
    pub(crate) fn borrowed(
        device: &Arc<Device>,
        raw: vk::Image,
        desc: ImageDesc,
        owner: Arc<dyn Any + Send + Sync>,
    ) -> Result<Arc<Self>> {
        let (view, usage) = (vk::ImageView::null(), Access::COLOR_TARGET);
        Self { device: device.clone(), raw, view, desc, usage, memory: None, owner: Some(owner) }.with_view()
    }

    fn with_view(mut self) -> Result<Arc<Self>> {
        // Vulkan allows no view of an image that is only copied.
        if !(Access::COPY_SOURCE | Access::COPY_TARGET).contains(self.usage) {
            let info = vk::ImageViewCreateInfo::default()
                .image(self.raw)
                .view_type(self.desc.depth.map_or(vk::ImageViewType::TYPE_2D, |_| vk::ImageViewType::TYPE_3D))
                .format(self.desc.format.vk())
                .subresource_range(self.desc.whole());
            // SAFETY: the image has its memory, and the view repeats its format and range.
            self.view = unsafe { self.device.raw.create_image_view(&info, None) }.during("create an image view")?;
        }
        Ok(Arc::new(self))
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: commands hold a reference until they finish, so the GPU is done with this image.
        unsafe {
            self.device.raw.destroy_image_view(self.view, None);
            if self.owner.is_none() {
                self.device.raw.destroy_image(self.raw, None);
            }
        }
    }
}

/// A buffer that can serve any use.
pub struct Buffer {
    device: Arc<Device>,
    pub(crate) raw: vk::Buffer,
    pub(crate) bytes: u64,
    memory: Option<Arc<Memory>>,
}

impl Buffer {
    fn unbound(device: &Arc<Device>, name: &str, bytes: u64) -> Result<Self> {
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
        Ok(Self { device: device.clone(), raw, bytes, memory: None })
    }

    fn needs(&self) -> vk::MemoryRequirements {
        // SAFETY: the buffer is alive and belongs to this device.
        unsafe { self.device.raw.get_buffer_memory_requirements(self.raw) }
    }

    fn bind(&self, memory: &Memory) -> Result<()> {
        // SAFETY: callers allocate for this buffer's requirements and keep the memory for as long as the buffer.
        unsafe { self.device.raw.bind_buffer_memory(self.raw, memory.allocation.memory(), memory.allocation.offset()) }
            .during("bind a buffer")
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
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
