//! A window as Vulkan sees it.

use std::sync::Arc;

use ash::{khr, vk};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::error::{During, Error, Result};
use crate::instance::Instance;

/// Anything that Vulkan can present to, such as a winit window.
pub trait Window: HasDisplayHandle + HasWindowHandle + Send + Sync {}

impl<T: HasDisplayHandle + HasWindowHandle + Send + Sync> Window for T {}

pub(super) struct Surface {
    pub raw: vk::SurfaceKHR,
    pub window: Arc<dyn Window>,
    pub instance: Arc<Instance>,
    functions: khr::surface::Instance,
}

/// What a device can do with a surface.
#[derive(Default)]
pub(super) struct Support {
    pub limits: vk::SurfaceCapabilitiesKHR,
    pub formats: Vec<vk::SurfaceFormatKHR>,
    pub modes: Vec<vk::PresentModeKHR>,
}

pub(super) fn no_handle(_: raw_window_handle::HandleError) -> Error {
    Error::Vulkan { action: "reach the window", result: vk::Result::ERROR_SURFACE_LOST_KHR }
}

impl Surface {
    pub fn new(instance: &Arc<Instance>, window: Arc<dyn Window>) -> Result<Arc<Self>> {
        let display = window.display_handle().map_err(no_handle)?.as_raw();
        let handle = window.window_handle().map_err(no_handle)?.as_raw();
        // SAFETY: the instance has this display's extensions, and the surface keeps both it and the window alive.
        let raw = unsafe { ash_window::create_surface(&instance.entry, &instance.raw, display, handle, None) };
        let functions = khr::surface::Instance::new(&instance.entry, &instance.raw);
        Ok(Arc::new(Self { raw: raw.during("create a surface")?, window, instance: instance.clone(), functions }))
    }

    pub fn is_shown_by(&self, device: vk::PhysicalDevice, queue_family: u32) -> bool {
        // SAFETY: callers pass a device of this instance and one of its queue families.
        unsafe { self.functions.get_physical_device_surface_support(device, queue_family, self.raw) }.unwrap_or(false)
    }

    pub fn support(&self, device: vk::PhysicalDevice) -> ash::prelude::VkResult<Support> {
        // SAFETY: the device belongs to this instance and can present to this surface.
        unsafe {
            Ok(Support {
                limits: self.functions.get_physical_device_surface_capabilities(device, self.raw)?,
                formats: self.functions.get_physical_device_surface_formats(device, self.raw)?,
                modes: self.functions.get_physical_device_surface_present_modes(device, self.raw)?,
            })
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: every swapchain holds a reference to its surface, so none is left.
        unsafe { self.functions.destroy_surface(self.raw, None) }
    }
}
