//! The machine's physical devices: what each can do, and which to use.

use std::ffi::CStr;

use ash::vk;
use serde::Serialize;

use crate::error::{During, Error, Result};
use crate::instance::{Instance, offers};

/// The kinds of device, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AdapterKind {
    /// A separate GPU.
    Discrete,
    /// A GPU that shares the processor's memory.
    Integrated,
    /// A virtual or unknown device.
    Other,
    /// A driver that runs on the CPU, such as lavapipe.
    Software,
}

/// What content has to know about a device to choose a technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// Whether tessellation shaders can run.
    pub tessellation: bool,
    /// Whether a fragment shader may write `gl_SampleMask`. Every device allows it, but translators do not.
    pub sample_mask: bool,
    /// Whether copies of a mesh may be one draw. Every device allows it, but kits keep to plain draws.
    pub instancing: bool,
    /// Whether shaders run on the CPU.
    pub software: bool,
    /// The bytes of its largest heap.
    pub memory: u64,
    /// The bytes of the largest storage buffer that a shader can bind.
    pub largest_buffer: u64,
}

impl Capabilities {
    /// A desktop GPU, for planning a frame with no device at hand.
    pub const DESKTOP: Self = Self {
        tessellation: true,
        sample_mask: true,
        instancing: true,
        software: false,
        memory: 16 << 30,
        largest_buffer: u32::MAX as u64,
    };

    /// Only those features that a port kit uses, whose shaders translate to WGSL, HLSL and MSL.
    pub fn portable(self) -> Self {
        Self { tessellation: false, sample_mask: false, instancing: false, ..self }
    }
}

/// A physical device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Adapter {
    /// Its place in the loader's list.
    pub index: usize,
    /// Its product name.
    pub name: String,
    /// Its kind.
    pub kind: AdapterKind,
    /// The driver's name and version.
    pub driver: String,
    /// The Vulkan version that it supports.
    pub vulkan: String,
    /// Why Meniscus cannot use it, if so.
    pub unusable: Option<String>,
    pub(crate) raw: vk::PhysicalDevice,
    pub(crate) properties: vk::PhysicalDeviceProperties,
    pub(crate) features: vk::PhysicalDeviceFeatures,
    pub(crate) extensions: Vec<vk::ExtensionProperties>,
    /// The bytes of its largest heap.
    pub(crate) memory: u64,
    pub(crate) queue_family: u32,
    pub(crate) timestamp_bits: u32,
}

impl Adapter {
    /// Every device of this machine, usable or not.
    pub fn list() -> Result<Vec<Self>> {
        Self::enumerate(&Instance::new(false, &[])?, &|_, _| true)
    }

    /// The device that `wanted` names by number or by part of its name; without it, the best usable one.
    pub fn choose<'a>(adapters: &'a [Self], wanted: Option<&str>) -> Result<&'a Self> {
        let rank = |adapter: &&Self| (adapter.unusable.is_some(), adapter.kind);
        let Some(wanted) = wanted else {
            let best = adapters.iter().min_by_key(rank);
            return best.filter(|adapter| adapter.unusable.is_none()).ok_or(Error::NoUsableDevice);
        };
        let numbered = wanted.parse().ok().and_then(|index: usize| adapters.get(index));
        let may_be_name = wanted.len() > 1;
        let named = adapters.iter().filter(|adapter| may_be_name && adapter.answers_to(wanted)).min_by_key(rank);
        let Some(adapter) = numbered.or(named) else {
            let known: Vec<_> = adapters.iter().map(|adapter| format!("{} {}", adapter.index, adapter.name)).collect();
            return Err(Error::UnknownDevice { wanted: wanted.into(), known: known.join("; ") });
        };
        match &adapter.unusable {
            Some(reason) => Err(Error::UnusableDevice { name: adapter.name.clone(), reason: reason.clone() }),
            None => Ok(adapter),
        }
    }

    /// The optional features of this device.
    pub fn capabilities(&self) -> Capabilities {
        Capabilities {
            tessellation: self.features.tessellation_shader == vk::TRUE,
            sample_mask: true,
            instancing: true,
            software: self.kind == AdapterKind::Software,
            memory: self.memory,
            largest_buffer: self.properties.limits.max_storage_buffer_range.into(),
        }
    }

    /// lavapipe calls its device llvmpipe, but people ask for it by the driver's name.
    fn answers_to(&self, wanted: &str) -> bool {
        self.name.to_lowercase().contains(&wanted.to_lowercase().replace("lavapipe", "llvmpipe"))
    }

    /// `presents` says whether a queue family of a device can show pictures in the caller's window.
    pub(crate) fn enumerate(
        instance: &Instance,
        presents: &dyn Fn(vk::PhysicalDevice, u32) -> bool,
    ) -> Result<Vec<Self>> {
        // SAFETY: the instance is alive.
        let devices = unsafe { instance.raw.enumerate_physical_devices() };
        let devices = devices.map_err(|_| Error::NoVulkan("no installed driver has a device".into()))?;
        devices.into_iter().enumerate().map(|(index, raw)| Self::inspect(&instance.raw, index, raw, presents)).collect()
    }

    pub(crate) fn inspect(
        instance: &ash::Instance,
        index: usize,
        raw: vk::PhysicalDevice,
        presents: &dyn Fn(vk::PhysicalDevice, u32) -> bool,
    ) -> Result<Self> {
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        // SAFETY: `raw` came from this instance, and the driver's properties are asked only of devices that have them.
        let (properties, features, memory, families, extensions) = unsafe {
            let properties = instance.get_physical_device_properties(raw);
            if properties.api_version >= vk::API_VERSION_1_2 {
                let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
                instance.get_physical_device_properties2(raw, &mut chain);
            }
            (
                properties,
                instance.get_physical_device_features(raw),
                instance.get_physical_device_memory_properties(raw),
                instance.get_physical_device_queue_family_properties(raw),
                instance.enumerate_device_extension_properties(raw).during("list a device's extensions")?,
            )
        };
        let version = properties.api_version;
        let vulkan = format!(
            "{}.{}.{}",
            vk::api_version_major(version),
            vk::api_version_minor(version),
            vk::api_version_patch(version)
        );
        let general = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let queues: Vec<_> = (0..).zip(families).filter(|(_, family)| family.queue_flags.contains(general)).collect();
        let queue = queues.iter().find(|(family, _)| presents(raw, *family));

        // Vulkan 1.3 guarantees every feature that is required.
        let unusable = if version < vk::API_VERSION_1_3 {
            Some(format!("it has Vulkan {vulkan} and 1.3 is needed, which a newer driver may bring"))
        } else if queues.is_empty() {
            Some("it has no queue for both graphics and compute".into())
        } else {
            queue.is_none().then(|| "it cannot present to this window".into())
        };
        let own_heaps =
            memory.memory_heaps_as_slice().iter().filter(|it| it.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL));
        let text = |text: std::result::Result<&CStr, _>| text.unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            index,
            name: text(properties.device_name_as_c_str()),
            kind: match properties.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => AdapterKind::Discrete,
                vk::PhysicalDeviceType::INTEGRATED_GPU => AdapterKind::Integrated,
                vk::PhysicalDeviceType::CPU => AdapterKind::Software,
                _ => AdapterKind::Other,
            },
            driver: format!("{} {}", text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())),
            vulkan,
            unusable,
            raw,
            properties,
            features,
            extensions,
            memory: own_heaps.map(|heap| heap.size).max().unwrap_or(0),
            queue_family: queue.map_or(0, |(index, _)| *index),
            timestamp_bits: queue.map_or(0, |(_, family)| family.timestamp_valid_bits),
        })
    }

    /// Whether it is a lavapipe that needs `defeat_inlining`, and has the feature for it. Later ones crash on that.
    pub(crate) fn inlines_uniforms(&self) -> bool {
        self.driver.starts_with("llvmpipe Mesa 22.")
            && self.features.shader_uniform_buffer_array_dynamic_indexing == vk::TRUE
    }

    pub(crate) fn offers(&self, extension: &CStr) -> bool {
        offers(&self.extensions, extension)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn machine() -> Vec<Adapter> {
        let devices = [
            ("llvmpipe (LLVM 15)", AdapterKind::Software, None),
            ("Old 760", AdapterKind::Discrete, Some("too old".to_owned())),
            ("Laptop Graphics", AdapterKind::Integrated, None),
        ];
        let adapter = |(index, (name, kind, unusable)): (usize, (&str, _, _))| Adapter {
            index,
            name: name.into(),
            kind,
            unusable,
            driver: String::new(),
            vulkan: String::new(),
            raw: vk::PhysicalDevice::null(),
            properties: Default::default(),
            features: Default::default(),
            extensions: Vec::new(),
            memory: 0,
            queue_family: 0,
            timestamp_bits: 64,
        };
        devices.into_iter().enumerate().map(adapter).collect()
    }

    #[test]
    fn the_best_usable_device_wins_and_software_comes_last() {
        let adapters = machine();
        assert_eq!(Adapter::choose(&adapters, None).unwrap().index, 2);
        assert_eq!(Adapter::choose(&adapters[..2], None).unwrap().index, 0);
        assert!(matches!(Adapter::choose(&adapters[1..2], None), Err(Error::NoUsableDevice)));
    }

    #[test]
    fn a_device_is_named_by_number_or_part_of_its_name() {
        let adapters = machine();
        for (wanted, index) in [("0", 0), ("lavapipe", 0), ("LAPTOP", 2)] {
            assert_eq!(Adapter::choose(&adapters, Some(wanted)).unwrap().index, index);
        }
        assert!(Adapter::choose(&adapters, Some("760")).unwrap_err().to_string().contains("too old"));
        assert!(matches!(Adapter::choose(&adapters, Some("5")), Err(Error::UnknownDevice { .. })));
    }
}
