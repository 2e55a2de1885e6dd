//! Images, and views of their parts.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use ash::vk;

use crate::access::Access;
use crate::device::{Device, serial_number};
use crate::error::{During, Error, Result};
use crate::format::{ImageDesc, Part};
use crate::memory::Memory;

/// An image with a view of the whole of it, or one part of another image.
pub struct Image {
    device: Arc<Device>,
    pub(crate) raw: vk::Image,
    pub(crate) view: View,
    pub(crate) range: vk::ImageSubresourceRange,
    desc: ImageDesc,
    usage: Access,
    /// The views that it destroys: its own, and those of its parts.
    views: Mutex<Vec<(Option<Part>, View)>>,
    memory: Option<Arc<Memory>>,
    /// Set when something else, such as a swapchain, destroys the image.
    owner: Option<Arc<dyn Any + Send + Sync>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct View {
    pub raw: vk::ImageView,
    pub serial: u64,
}

impl Image {
    /// Its shape.
    pub fn desc(&self) -> ImageDesc {
        self.desc
    }

    /// Why `device` can have no image of this shape for these uses, if it cannot.
    pub fn flaw(device: &Device, desc: ImageDesc, usage: Access) -> Option<String> {
        if usage.image_usage().is_empty() {
            return Some("it has no use".into());
        }
        desc.flaw().map(String::from).or_else(|| {
            let (info, instance) = (create_info(desc, usage), &device.instance.raw);
            let vk::ImageCreateInfo { format, image_type, tiling, flags, .. } = info;
            let adapter = device.adapter().raw;
            // SAFETY: the adapter belongs to the instance, and the image has a use.
            let limits = unsafe {
                instance
                    .get_physical_device_image_format_properties(adapter, format, image_type, tiling, info.usage, flags)
            };
            let lacking = match limits {
                Ok(limits) if desc.layer_count() > limits.max_array_layers => format!("{} layers", desc.layer_count()),
                Ok(limits) if !limits.sample_counts.contains(info.samples) => format!("{} samples", desc.samples),
                Ok(_) => return None,
                Err(_) => format!("the uses {:?}", info.usage),
            };
            Some(format!("this device has no {:?} image with {lacking}. Choose another format or shape", desc.format))
        })
    }

    /// One level or layer, to bind or draw into as an image of its own. It cannot be copied.
    pub fn part(self: &Arc<Self>, part: Part) -> Result<Arc<Self>> {
        let missing = || Error::Image { image: format!("{part:?}"), reason: "the image has no such part".into() };
        let desc = self.desc.part(part).ok_or_else(missing)?;
        let level = self.range.base_mip_level + part.level;
        let range =
            desc.whole().base_mip_level(level).base_array_layer(part.layer.unwrap_or(self.range.base_array_layer));
        let usage = self.usage - Access::COPY_SOURCE - Access::COPY_TARGET;
        let mut image = Self::wrapping(&self.device, self.raw, desc, usage, Some(self.clone()));
        (image.range, image.view) = (range, self.view_of(Some(part), desc, range)?);
        Ok(Arc::new(image))
    }

    pub(crate) fn serves(&self, device: &Arc<Device>, uses: Access) -> bool {
        Arc::ptr_eq(&self.device, device) && self.usage.image_usage().contains(uses.image_usage())
    }

    pub(super) fn unbound(device: &Arc<Device>, name: &str, desc: ImageDesc, usage: Access) -> Result<Self> {
        if let Some(reason) = Self::flaw(device, desc, usage) {
            return Err(Error::Image { image: name.into(), reason });
        }
        // SAFETY: the device supports such an image, and its size was checked against the device's limit.
        let raw = unsafe { device.raw.create_image(&create_info(desc, usage), None) }.during("create an image")?;
        device.name(raw, name);
        Ok(Self::wrapping(device, raw, desc, usage, None))
    }

    pub(super) fn needs(&self) -> vk::MemoryRequirements {
        // SAFETY: the image is alive and belongs to this device.
        unsafe { self.device.raw.get_image_memory_requirements(self.raw) }
    }

    pub(super) fn bound(mut self, memory: Arc<Memory>) -> Result<Arc<Self>> {
        let allocation = &memory.allocation;
        // SAFETY: the allocation meets the image's requirements, and the image keeps it alive.
        unsafe { self.device.raw.bind_image_memory(self.raw, allocation.memory(), allocation.offset()) }
            .during("bind an image")?;
        self.memory = Some(memory);
        self.with_view()
    }

    /// Wraps a render target that `owner` will destroy.
    pub(crate) fn borrowed(
        device: &Arc<Device>,
        raw: vk::Image,
        desc: ImageDesc,
        usage: Access,
        owner: Arc<dyn Any + Send + Sync>,
    ) -> Result<Arc<Self>> {
        Self::wrapping(device, raw, desc, usage, Some(owner)).with_view()
    }

    fn wrapping(
        device: &Arc<Device>,
        raw: vk::Image,
        desc: ImageDesc,
        usage: Access,
        owner: Option<Arc<dyn Any + Send + Sync>>,
    ) -> Self {
        let (view, views) = Default::default();
        Self { device: device.clone(), raw, view, range: desc.whole(), desc, usage, views, memory: None, owner }
    }

    fn with_view(mut self) -> Result<Arc<Self>> {
        self.view = self.view_of(None, self.desc, self.range)?;
        Ok(Arc::new(self))
    }

    fn view_of(&self, part: Option<Part>, desc: ImageDesc, range: vk::ImageSubresourceRange) -> Result<View> {
        // Vulkan allows no view of an image that is only copied.
        if (Access::COPY_SOURCE | Access::COPY_TARGET).image_usage().contains(self.usage.image_usage()) {
            return Ok(View::default());
        }
        let mut views = self.views.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, view)) = views.iter().find(|(known, _)| *known == part) {
            return Ok(view);
        }
        let kind = match (desc.depth, desc.layers) {
            (Some(_), _) => vk::ImageViewType::TYPE_3D,
            (_, Some(_)) => vk::ImageViewType::TYPE_2D_ARRAY,
            _ => vk::ImageViewType::TYPE_2D,
        };
        let info = vk::ImageViewCreateInfo::default().image(self.raw).view_type(kind).format(desc.format.vk());
        // SAFETY: the image has its memory, and the view has its format and a range within it.
        let raw = unsafe { self.device.raw.create_image_view(&info.subresource_range(range), None) };
        let view = View { raw: raw.during("create an image view")?, serial: serial_number() };
        views.push((part, view));
        Ok(view)
    }
}

fn create_info(desc: ImageDesc, usage: Access) -> vk::ImageCreateInfo<'static> {
    vk::ImageCreateInfo::default()
        .image_type(if desc.depth.is_some() { vk::ImageType::TYPE_3D } else { vk::ImageType::TYPE_2D })
        .format(desc.format.vk())
        .extent(desc.vk_extent(0))
        .mip_levels(desc.levels)
        .array_layers(desc.layer_count())
        .samples(vk::SampleCountFlags::from_raw(desc.samples))
        .usage(usage.image_usage())
}

impl Drop for Image {
    fn drop(&mut self) {
        let views = self.views.get_mut().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: commands and parts hold a reference until they are done, so nothing uses this image.
        unsafe {
            views.iter().for_each(|(_, view)| self.device.raw.destroy_image_view(view.raw, None));
            if self.owner.is_none() {
                self.device.raw.destroy_image(self.raw, None);
            }
        }
    }
}
