//! The host's own device and resources. Nothing here knows of Meniscus.

use std::ffi::c_void;
use std::sync::Mutex;

use ash::{ext, vk};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

static MESSAGES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Fails with what the validation layer has said.
pub fn check_validation() -> Result<()> {
    let messages = std::mem::take(&mut *MESSAGES.lock()?);
    if messages.is_empty() { Ok(()) } else { Err(messages.join("\n\n").into()) }
}

unsafe extern "system" fn note(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data.
    let text = unsafe { (*data).message_as_c_str() }.unwrap_or_default();
    MESSAGES.lock().iter_mut().for_each(|messages| messages.push(text.to_string_lossy().into()));
    vk::FALSE
}

type Destroy = Box<dyn FnOnce(&ash::Device)>;

pub struct Vulkan {
    pub entry: ash::Entry,
    pub instance: ash::Instance,
    pub adapter: vk::PhysicalDevice,
    pub device: ash::Device,
    pub features: vk::PhysicalDeviceFeatures,
    pub queue_family: u32,
    pub queue: vk::Queue,
    messenger: vk::DebugUtilsMessengerEXT,
    /// In the order in which things were made.
    made: Vec<Destroy>,
}

impl Vulkan {
    pub fn new() -> Result<Self> {
        use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let extensions = [ext::debug_utils::NAME.as_ptr(), ext::validation_features::NAME.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let info = vk::InstanceCreateInfo::default().application_info(&application).push_next(&mut checks);
        let listening = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(note));
        // SAFETY: each description is complete, and asks only for what Vulkan 1.3 or the device has.
        unsafe {
            let entry = ash::Entry::load()?;
            let instance =
                entry.create_instance(&info.enabled_layer_names(&layers).enabled_extension_names(&extensions), None)?;
            let messenger =
                ext::debug_utils::Instance::new(&entry, &instance).create_debug_utils_messenger(&listening, None)?;
            let is_software =
                |it: &_| instance.get_physical_device_properties(*it).device_type == vk::PhysicalDeviceType::CPU;
            let adapter =
                instance.enumerate_physical_devices()?.into_iter().min_by_key(is_software).ok_or("no device")?;
            let mut families = instance.get_physical_device_queue_family_properties(adapter).into_iter();
            let queue_family =
                families.position(|it| it.queue_flags.contains(vk::QueueFlags::GRAPHICS)).ok_or("no queue")? as u32;

            let offered = instance.get_physical_device_features(adapter);
            let features = vk::PhysicalDeviceFeatures {
                robust_buffer_access: vk::TRUE,
                tessellation_shader: offered.tessellation_shader,
                sampler_anisotropy: offered.sampler_anisotropy,
                ..Default::default()
            };
            let mut later = vk::PhysicalDeviceVulkan13Features::default()
                .dynamic_rendering(true)
                .synchronization2(true)
                .maintenance4(true);
            let queues =
                [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&features);
            let device = instance.create_device(adapter, &info.push_next(&mut later), None)?;
            let queue = device.get_device_queue(queue_family, 0);
            Ok(Self { entry, instance, adapter, device, features, queue_family, queue, messenger, made: Vec::new() })
        }
    }

    /// Has an object destroyed with the device.
    pub fn own<T: Copy + 'static>(
        &mut self,
        object: T,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>),
    ) -> T {
        // SAFETY: `drop` runs this once, when the device is idle.
        self.made.push(Box::new(move |device| unsafe { destroy(device, object, None) }));
        object
    }

    fn allocate(&mut self, needs: vk::MemoryRequirements, flags: vk::MemoryPropertyFlags) -> Result<vk::DeviceMemory> {
        // SAFETY: the type is one of the device's.
        let memory = unsafe {
            let kinds = self.instance.get_physical_device_memory_properties(self.adapter).memory_types;
            let fits = |&kind: &u32| {
                needs.memory_type_bits >> kind & 1 == 1 && kinds[kind as usize].property_flags.contains(flags)
            };
            let info = vk::MemoryAllocateInfo::default().memory_type_index((0..32).find(fits).ok_or("no memory fits")?);
            self.device.allocate_memory(&info.allocation_size(needs.size), None)?
        };
        Ok(self.own(memory, ash::Device::free_memory))
    }

    pub fn buffer(
        &mut self,
        bytes: u64,
        usage: vk::BufferUsageFlags,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<(vk::Buffer, vk::DeviceMemory)> {
        // SAFETY: the memory is allocated for the buffer.
        unsafe {
            let buffer = self.device.create_buffer(&vk::BufferCreateInfo::default().size(bytes).usage(usage), None)?;
            let memory = self.allocate(self.device.get_buffer_memory_requirements(buffer), flags)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            Ok((self.own(buffer, ash::Device::destroy_buffer), memory))
        }
    }

    /// An image to draw into, sample and copy from.
    pub fn target(&mut self, extent: vk::Extent2D, format: vk::Format) -> Result<Target> {
        let (usage, aspect) = match format {
            vk::Format::D32_SFLOAT => (vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT, vk::ImageAspectFlags::DEPTH),
            _ => (vk::ImageUsageFlags::COLOR_ATTACHMENT, vk::ImageAspectFlags::COLOR),
        };
        let info =
            vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format).extent(extent.into());
        let info = info.mip_levels(1).array_layers(1).samples(vk::SampleCountFlags::TYPE_1);
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1);
        // SAFETY: the memory is allocated for the image, and bound before its view is made.
        unsafe {
            let image = self.device.create_image(
                &info.usage(usage | vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_SRC),
                None,
            )?;
            let memory =
                self.allocate(self.device.get_image_memory_requirements(image), vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
            self.own(image, ash::Device::destroy_image);
            self.device.bind_image_memory(image, memory, 0)?;
            let info =
                vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D).format(format);
            let view = self.device.create_image_view(&info.subresource_range(range), None)?;
            Ok(Target { image, view: self.own(view, ash::Device::destroy_image_view), range })
        }
    }

    pub fn shader(&mut self, glsl: &str, kind: shaderc::ShaderKind) -> Result<vk::ShaderModule> {
        let compiled = shaderc::Compiler::new()?.compile_into_spirv(glsl, kind, "host", "main", None)?;
        // SAFETY: the code is the compiler's.
        let module = unsafe {
            self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(compiled.as_binary()), None)
        }?;
        Ok(self.own(module, ash::Device::destroy_shader_module))
    }
}

#[derive(Clone, Copy)]
pub struct Target {
    pub image: vk::Image,
    pub view: vk::ImageView,
    pub range: vk::ImageSubresourceRange,
}

impl Drop for Vulkan {
    fn drop(&mut self) {
        // SAFETY: the device is idle, and each thing goes before what it was made from.
        unsafe {
            let _ = self.device.device_wait_idle();
            self.made.drain(..).rev().for_each(|destroy| destroy(&self.device));
            self.device.destroy_device(None);
            ext::debug_utils::Instance::new(&self.entry, &self.instance)
                .destroy_debug_utils_messenger(self.messenger, None);
            self.instance.destroy_instance(None);
        }
    }
}
