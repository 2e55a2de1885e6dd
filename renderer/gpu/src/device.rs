//! The logical device, with the queue, allocator, samplers and pipeline cache that live as long as it does.

use std::any::Any;
use std::collections::HashMap;
use std::ffi::CString;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use ash::{ext, khr, vk};

use crate::adapter::{Adapter, AdapterKind};
use crate::allocator::{Allocator, MemoryUse};
use crate::disk_cache::DiskCache;
use crate::error::{During, Result};
use crate::instance::{Instance, ValidationLog};
use crate::sampler::Sampler;

/// How to open a [`Device`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DeviceOptions {
    /// A number or part of a name from [`Adapter::list`]. By default, the best device.
    pub device: Option<String>,
    /// Turns on the validation layer with synchronization checks.
    pub validate: bool,
    /// Has the driver keep [`Pipeline::statistics`](crate::Pipeline::statistics), if it can.
    pub statistics: bool,
    /// Fails allocations past this many bytes, as a smaller device would.
    pub memory_budget: Option<u64>,
}

impl DeviceOptions {
    /// The best device, with validation.
    pub fn validated() -> Self {
        Self { validate: true, ..Self::default() }
    }
}

/// A number that nothing else gets. Unlike a Vulkan handle, it is never used again.
pub(crate) fn serial_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// An open Vulkan device with one queue.
pub struct Device {
    pub(crate) raw: ash::Device,
    pub(crate) allocator: ManuallyDrop<Allocator>,
    pub(crate) debug_utils: Option<ext::debug_utils::Device>,
    pub(crate) statistics: Option<khr::pipeline_executable_properties::Device>,
    pub(crate) pipeline_cache: vk::PipelineCache,
    pub(crate) instance: Arc<Instance>,
    /// Set layouts by their description, so that pipelines share them.
    interned: Mutex<HashMap<String, Weak<dyn Any + Send + Sync>>>,
    samplers: Vec<vk::Sampler>,
    queue: Mutex<vk::Queue>,
    adapter: Adapter,
}

impl Device {
    /// Opens a device for offscreen work.
    pub fn open(options: &DeviceOptions) -> Result<Arc<Self>> {
        let instance = Arc::new(Instance::new(options.validate, &[])?);
        let adapters = Adapter::enumerate(&instance, &|_, _| true)?;
        Self::create(instance, &adapters, options, false)
    }

    pub(crate) fn create(
        instance: Arc<Instance>,
        adapters: &[Adapter],
        options: &DeviceOptions,
        presents: bool,
    ) -> Result<Arc<Self>> {
        let adapter = Adapter::choose(adapters, options.device.as_deref())?.clone();
        if adapter.kind == AdapterKind::Software && options.device.is_none() {
            tracing::warn!("no usable GPU was found, so {} renders on the CPU, slowly", adapter.name);
        }

        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let has_statistics = options.statistics && adapter.offers(khr::pipeline_executable_properties::NAME);
        let extensions: Vec<_> = [
            (has_statistics, khr::pipeline_executable_properties::NAME),
            (presents, khr::swapchain::NAME),
            (adapter.offers(khr::portability_subset::NAME), khr::portability_subset::NAME),
        ]
        .into_iter()
        .filter_map(|(wanted, name)| wanted.then_some(name.as_ptr()))
        .collect();
        let optional = vk::PhysicalDeviceFeatures {
            robust_buffer_access: adapter.features.robust_buffer_access,
            tessellation_shader: adapter.features.tessellation_shader,
            sampler_anisotropy: adapter.features.sampler_anisotropy,
            sample_rate_shading: adapter.features.sample_rate_shading,
            shader_uniform_buffer_array_dynamic_indexing: adapter.inlines_uniforms().into(),
            ..Default::default()
        };
        let mut required = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .maintenance4(true);
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&optional)
            .push_next(&mut required);
        let mut statistics =
            vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default().pipeline_executable_info(true);
        let info = if has_statistics { info.push_next(&mut statistics) } else { info };
        // SAFETY: the adapter belongs to the instance and has the queue family, extensions and features asked for.
        let (raw, queue) = unsafe {
            let raw = instance.raw.create_device(adapter.raw, &info, None).during("open the device")?;
            let queue = raw.get_device_queue(adapter.queue_family, 0);
            (raw, queue)
        };
        Self::furnish(instance, adapter, raw, queue, Some(options))
    }

    /// Gives a device its allocator, samplers and pipeline cache. A host's has no options.
    pub(crate) fn furnish(
        instance: Arc<Instance>,
        adapter: Adapter,
        raw: ash::Device,
        queue: vk::Queue,
        options: Option<&DeviceOptions>,
    ) -> Result<Arc<Self>> {
        let options = options.cloned().unwrap_or_default();
        let has_statistics = options.statistics && adapter.offers(khr::pipeline_executable_properties::NAME);
        let mut device = Self {
            allocator: ManuallyDrop::new(Allocator::new(&instance.raw, &raw, &adapter, options.memory_budget)?),
            debug_utils: instance.has_debug_utils.then(|| ext::debug_utils::Device::new(&instance.raw, &raw)),
            statistics: has_statistics.then(|| khr::pipeline_executable_properties::Device::new(&instance.raw, &raw)),
            pipeline_cache: vk::PipelineCache::null(),
            interned: Mutex::default(),
            samplers: Vec::new(),
            queue: Mutex::new(queue),
            raw,
            instance,
            adapter,
        };
        for sampler in Sampler::ALL {
            // SAFETY: the description uses anisotropy only where the feature was enabled.
            let raw = unsafe { device.raw.create_sampler(&sampler.info(&device.adapter), None) };
            device.samplers.push(raw.during("create a sampler")?);
        }
        // A cached pipeline has no statistics.
        if options.statistics {
            return Ok(Arc::new(device));
        }
        let saved = DiskCache::open("pipelines").load(device.cache_key()).unwrap_or_default();
        let info = vk::PipelineCacheCreateInfo::default().initial_data(&saved);
        // SAFETY: the data is empty or, by its key and checksum, what this driver once returned.
        device.pipeline_cache =
            unsafe { device.raw.create_pipeline_cache(&info, None) }.during("create a pipeline cache")?;
        Ok(Arc::new(device))
    }

    /// The physical device behind this one.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// The validation layer's messages. Always empty when validation is off.
    pub fn validation(&self) -> &ValidationLog {
        &self.instance.log
    }

    /// How much GPU memory is in use.
    pub fn memory_use(&self) -> MemoryUse {
        self.allocator.memory_use()
    }

    pub(crate) fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.adapter.properties.limits
    }

    pub(crate) fn sampler(&self, sampler: Sampler) -> &vk::Sampler {
        &self.samplers[sampler as usize]
    }

    /// The living object with this description, or else what `make` gives.
    pub(crate) fn intern<T: Any + Send + Sync>(&self, key: String, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut interned = self.interned.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = interned.get(&key).and_then(|known| known.upgrade()?.downcast().ok()) {
            return Ok(known);
        }
        let made = Arc::new(make()?);
        interned.retain(|_, object| object.strong_count() > 0);
        interned.insert(key, Arc::downgrade(&made) as _);
        Ok(made)
    }

    /// Holding the guard is the external synchronization that Vulkan asks for.
    pub(crate) fn queue(&self) -> MutexGuard<'_, vk::Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(feature = "window")]
    pub(crate) fn wait_idle(&self) -> Result<()> {
        // SAFETY: the queue is locked.
        unsafe { self.raw.queue_wait_idle(*self.queue()) }.during("wait for the GPU")
    }

    /// Names an object for RenderDoc and the validation layer.
    pub(crate) fn name(&self, handle: impl vk::Handle, name: &str) {
        if let (Some(debug_utils), Ok(name)) = (&self.debug_utils, CString::new(name)) {
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
            // SAFETY: callers pass an object of this device that they have just made. A missing name does no harm.
            let _ = unsafe { debug_utils.set_debug_utils_object_name(&info) };
        }
    }

    fn cache_key(&self) -> &[u8] {
        &self.adapter.properties.pipeline_cache_uuid
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: every object of this device holds a reference to it, so none is left and no work is pending.
        // The allocator is dropped once, before the device whose memory it frees.
        unsafe {
            if self.pipeline_cache != vk::PipelineCache::null()
                && let Ok(data) = self.raw.get_pipeline_cache_data(self.pipeline_cache)
            {
                DiskCache::open("pipelines").store(self.cache_key(), &data);
            }
            self.raw.destroy_pipeline_cache(self.pipeline_cache, None);
            for &sampler in &self.samplers {
                self.raw.destroy_sampler(sampler, None);
            }
            ManuallyDrop::drop(&mut self.allocator);
            if !self.instance.is_adopted {
                self.raw.destroy_device(None);
            }
        }
    }
}
