//! The images of a window, rebuilt whenever they stop fitting it.

use std::sync::Arc;

use ash::{khr, vk};
use glam::UVec2;

use super::life::{Life, WindowSystem};
use super::surface::{Support, Surface, Window, no_handle};
use crate::access::{Access, Layout, Transition};
use crate::adapter::Adapter;
use crate::commands::Commands;
use crate::device::{Device, DeviceOptions};
use crate::error::{During, Error, Result};
use crate::format::{Format, ImageDesc};
use crate::frames::FRAMES_IN_FLIGHT;
use crate::instance::Instance;
use crate::resource::{Image, Resource};

/// A hidden Wayland window never gives an image back, and the program must go on answering.
const ACQUIRE_TIMEOUT_NS: u64 = 250_000_000;
/// In order of preference. The picture is already encoded as sRGB, so the plain formats take it unchanged.
const FORMATS: [Format; 4] = [Format::Bgra8, Format::Rgba8, Format::Bgra8Srgb, Format::Rgba8Srgb];

/// A device, and the window that it presents to.
pub struct Swapchain(Life<Vulkan>);

struct Vulkan {
    device: Arc<Device>,
    surface: Arc<Surface>,
    /// As it was last asked for.
    support: Support,
}

struct Current {
    chain: Arc<Chain>,
    images: Vec<Arc<Image>>,
    acquisitions: usize,
}

/// The Vulkan objects of one swapchain. Its images keep it alive.
struct Chain {
    device: Arc<Device>,
    functions: khr::swapchain::Device,
    raw: vk::SwapchainKHR,
    /// Used in turn, one more than there are frames in flight.
    acquired: Vec<vk::Semaphore>,
    /// One for each image, since only acquiring an image again shows that its last presentation is over.
    rendered: Vec<vk::Semaphore>,
    _surface: Arc<Surface>,
}

/// An image of the window that must now be drawn, [finished](Self::finish) and [presented](Swapchain::present).
#[must_use]
pub struct Acquired {
    /// A colour target.
    pub image: Arc<Image>,
    chain: Arc<Chain>,
    index: u32,
    ready: vk::Semaphore,
}

impl Swapchain {
    /// Opens the best device that can present to `window`.
    pub fn open(window: Arc<dyn Window>, options: &DeviceOptions) -> Result<Self> {
        let display = window.display_handle().map_err(no_handle)?.as_raw();
        let extensions = ash_window::enumerate_required_extensions(display).during("support this display")?;
        let instance = Arc::new(Instance::new(options.validate, extensions)?);
        let surface = Surface::new(&instance, window)?;
        let adapters = Adapter::enumerate(&instance, &|device, family| surface.is_shown_by(device, family))?;
        let device = Device::create(instance, &adapters, options, true)?;
        Ok(Self(Life::new(Vulkan { device, surface, support: Support::default() })))
    }

    /// The device.
    pub fn device(&self) -> &Arc<Device> {
        &self.0.system.device
    }

    /// The next image for a window of this size; `None` if there is none just now, as when it is minimised.
    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> Result<Option<Acquired>> {
        self.0.acquire(size, vsync)
    }

    /// Shows an image whose commands have been submitted.
    pub fn present(&mut self, acquired: Acquired) -> Result<()> {
        let Acquired { chain, index, .. } = acquired;
        let (waits, chains, indices) = ([chain.rendered[index as usize]], [chain.raw], [index]);
        let info = vk::PresentInfoKHR::default().wait_semaphores(&waits).swapchains(&chains).image_indices(&indices);
        // SAFETY: the image was acquired, its commands signal the semaphore, and the queue is locked.
        let presented = unsafe { chain.functions.queue_present(*self.device().queue(), &info) };
        self.0.presented(presented.during("present"))
    }

    /// Whether the next image, if it is asked for like this, comes from a new chain.
    pub fn needs_new_chain(&self, size: UVec2, vsync: bool) -> bool {
        self.0.needs_new_chain(size, vsync)
    }

    /// Whether the last chain must be gone before the next is made, so that the executor should be trimmed.
    pub fn is_surface_lost(&self) -> bool {
        self.0.is_surface_lost
    }
}

impl WindowSystem for Vulkan {
    type Chain = Current;
    type Image = Acquired;

    fn renew_surface(&mut self) -> Result<()> {
        self.surface = Surface::new(&self.surface.instance, self.surface.window.clone())?;
        Ok(())
    }

    fn limits(&mut self) -> Result<vk::SurfaceCapabilitiesKHR> {
        // The window may be resized at any moment, so nothing slow must come between this answer and the new chain.
        self.device.wait_idle()?;
        self.support = self.surface.support(self.device.adapter().raw).during("ask about the window")?;
        Ok(self.support.limits)
    }

    fn create(&mut self, extent: UVec2, vsync: bool, retiring: Option<&Current>) -> Result<Current> {
        let desc = ImageDesc::new(extent, format(&self.support.formats)?);
        let retiring = retiring.map(|current| current.chain.raw);
        let (chain, images) = Chain::new(self, desc, vsync, retiring).during("create a swapchain")?;
        let image = |raw| Image::borrowed(&self.device, raw, desc, crate::Access::COLOR_TARGET, chain.clone());
        let images = images.into_iter().map(image).collect::<Result<_>>()?;
        Ok(Current { chain, images, acquisitions: 0 })
    }

    fn acquire(&mut self, current: &mut Current) -> Result<(Acquired, bool)> {
        let chain = current.chain.clone();
        let ready = chain.acquired[current.acquisitions % chain.acquired.len()];
        // SAFETY: the submission that last waited on this semaphore is no longer in flight.
        let next =
            unsafe { chain.functions.acquire_next_image(chain.raw, ACQUIRE_TIMEOUT_NS, ready, vk::Fence::null()) };
        let (index, is_suboptimal) = next.during("acquire a window's image")?;
        current.acquisitions += 1;
        Ok((Acquired { image: current.images[index as usize].clone(), chain, index, ready }, is_suboptimal))
    }
}

fn format(offered: &[vk::SurfaceFormatKHR]) -> Result<Format> {
    let is_offered = |format: &Format| {
        offered.contains(&vk::SurfaceFormatKHR { format: format.vk(), color_space: vk::ColorSpaceKHR::SRGB_NONLINEAR })
    };
    let none = Error::Vulkan {
        action: "find an 8-bit sRGB format for the window",
        result: vk::Result::ERROR_FORMAT_NOT_SUPPORTED,
    };
    FORMATS.into_iter().find(is_offered).ok_or(none)
}

impl Chain {
    fn new(
        owner: &Vulkan,
        desc: ImageDesc,
        vsync: bool,
        retiring: Option<vk::SwapchainKHR>,
    ) -> ash::prelude::VkResult<(Arc<Self>, Vec<vk::Image>)> {
        let Support { limits, modes, .. } = &owner.support;
        let unsynced = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
        let mode = unsynced.into_iter().find(|mode| !vsync && modes.contains(mode)).unwrap_or(vk::PresentModeKHR::FIFO);
        // The lowest bit is `OPAQUE` wherever that is offered.
        let alpha =
            vk::CompositeAlphaFlagsKHR::from_raw(1 << limits.supported_composite_alpha.as_raw().trailing_zeros());
        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(owner.surface.raw)
            .min_image_count((limits.min_image_count + 1).min(most_images))
            .image_format(desc.format.vk())
            .image_extent(vk::Extent2D { width: desc.width, height: desc.height })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(limits.current_transform)
            .composite_alpha(alpha)
            .present_mode(mode)
            .clipped(true)
            .old_swapchain(retiring.unwrap_or_default());

        let device = owner.device.clone();
        let functions = khr::swapchain::Device::new(&device.instance.raw, &device.raw);
        // SAFETY: `info` keeps to the surface's limits, and `chain` owns each object from the moment it exists.
        unsafe {
            let raw = functions.create_swapchain(&info, None)?;
            let (acquired, rendered, _surface) = (Vec::new(), Vec::new(), owner.surface.clone());
            let mut chain = Self { device, functions, raw, acquired, rendered, _surface };
            let images = chain.functions.get_swapchain_images(raw)?;
            for (semaphores, count) in
                [(&mut chain.acquired, FRAMES_IN_FLIGHT + 1), (&mut chain.rendered, images.len())]
            {
                for _ in 0..count {
                    semaphores.push(chain.device.raw.create_semaphore(&Default::default(), None)?);
                }
            }
            Ok((Arc::new(chain), images))
        }
    }
}

impl Drop for Chain {
    fn drop(&mut self) {
        // Presentation has no fence. The wait fails only on a lost device, whose work counts as finished.
        let _ = self.device.wait_idle();
        // SAFETY: the queue is idle, and the images' views are gone, since they hold references to this.
        unsafe {
            self.functions.destroy_swapchain(self.raw, None);
            self.acquired.iter().chain(&self.rendered).for_each(|&it| self.device.raw.destroy_semaphore(it, None));
        }
    }
}

impl Acquired {
    /// Ends the commands that drew the image, and ties them to its presentation.
    pub fn finish(&self, commands: &mut Commands) {
        let (from, to) = (Layout::ColorTarget, Layout::Present);
        let transition = Transition { before: Access::COLOR_TARGET, after: Access::empty(), from, to };
        commands.barriers([(&Resource::Image(self.image.clone()), transition)]);
        commands.present_semaphores = Some((self.ready, self.chain.rendered[self.index as usize]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_srgb_format_is_taken_only_when_no_plain_one_is_offered() {
        let offer = |format| vk::SurfaceFormatKHR { format, ..Default::default() };
        let (plain, srgb) = (offer(vk::Format::R8G8B8A8_UNORM), offer(vk::Format::B8G8R8A8_SRGB));
        assert_eq!([format(&[srgb, plain]).unwrap(), format(&[srgb]).unwrap()], [Format::Rgba8, Format::Bgra8Srgb]);
    }
}
