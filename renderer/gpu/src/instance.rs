//! The Vulkan loader, the instance and the validation layer.

use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, Mutex, PoisonError};

use ash::{ext, khr, vk};

use crate::error::{During, Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
/// One mistake in a frame repeats in every frame; the first few reports say all there is to say.
const MAX_MESSAGES: usize = 16;

/// The messages of the validation layer. It outlives the device, so leaks at shutdown can be checked too.
#[derive(Clone, Debug, Default)]
pub struct ValidationLog(Arc<Mutex<Vec<String>>>);

impl ValidationLog {
    /// Fails with the messages that have arrived since the last check.
    pub fn check(&self) -> Result<()> {
        let messages = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if messages.is_empty() { Ok(()) } else { Err(Error::Validation(messages)) }
    }
}

pub(crate) struct Instance {
    pub entry: ash::Entry,
    pub raw: ash::Instance,
    pub has_debug_utils: bool,
    pub log: ValidationLog,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    /// Whether it is a host's, like its device.
    pub is_adopted: bool,
}

impl Instance {
    /// `for_windows` names the extensions that a display needs.
    pub fn new(validate: bool, for_windows: &[*const c_char]) -> Result<Self> {
        // SAFETY: this loads the system's Vulkan loader, which `entry` keeps loaded for as long as the instance lives.
        let entry = unsafe { ash::Entry::load() }.map_err(|error| Error::NoVulkan(error.to_string()))?;
        // SAFETY: the queries take no handles.
        let (layers, available) = unsafe {
            (entry.enumerate_instance_layer_properties(), entry.enumerate_instance_extension_properties(None))
        };
        let (layers, available) = (layers.during("list layers")?, available.during("list extensions")?);
        if validate && !layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER)) {
            return Err(Error::NoValidationLayer);
        }

        let has_debug_utils = validate || offers(&available, ext::debug_utils::NAME);
        let has_portability = offers(&available, khr::portability_enumeration::NAME);
        let mut extensions: Vec<*const c_char> = [
            (has_debug_utils, ext::debug_utils::NAME),
            (has_portability, khr::portability_enumeration::NAME),
            (validate, ext::validation_features::NAME),
        ]
        .into_iter()
        .filter_map(|(wanted, name)| wanted.then_some(name.as_ptr()))
        .collect();
        extensions.extend(for_windows);

        let application = vk::ApplicationInfo::default().application_name(c"Meniscus").api_version(vk::API_VERSION_1_3);
        let layer_names = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut info =
            vk::InstanceCreateInfo::default().application_info(&application).enabled_extension_names(&extensions);
        if has_portability {
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }
        if validate {
            info = info.enabled_layer_names(&layer_names).push_next(&mut features);
        }
        // SAFETY: everything that `info` points to lives to the end of this function.
        let raw = unsafe { entry.create_instance(&info, None) }.map_err(|result| match result {
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => Error::NoVulkan("the loader found no driver".into()),
            result => Error::NoVulkan(result.to_string()),
        })?;

        let mut instance =
            Self { entry, raw, has_debug_utils, log: ValidationLog::default(), messenger: None, is_adopted: false };
        if validate {
            instance.listen()?;
        }
        Ok(instance)
    }

    pub fn adopted(entry: ash::Entry, raw: ash::Instance) -> Self {
        Self { entry, raw, has_debug_utils: false, log: ValidationLog::default(), messenger: None, is_adopted: true }
    }

    fn listen(&mut self) -> Result<()> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(log_message))
            .user_data(Arc::as_ptr(&self.log.0).cast_mut().cast());
        // SAFETY: `self.log` keeps the user data alive until `drop` has destroyed the messenger.
        let messenger = unsafe { self.debug_utils().create_debug_utils_messenger(&info, None) };
        self.messenger = Some(messenger.during("listen to the validation layer")?);
        Ok(())
    }

    fn debug_utils(&self) -> ext::debug_utils::Instance {
        ext::debug_utils::Instance::new(&self.entry, &self.raw)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: devices and surfaces own their instance, so none is left.
        unsafe {
            if let Some(messenger) = self.messenger {
                self.debug_utils().destroy_debug_utils_messenger(messenger, None);
            }
            if !self.is_adopted {
                self.raw.destroy_instance(None);
            }
        }
    }
}

pub(crate) fn offers(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

unsafe extern "system" fn log_message(
    _severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _kind: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    log: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid callback data, and `log` is the pointer that `listen` registered.
    let (text, log) = unsafe { ((*data).message_as_c_str(), &*log.cast::<Mutex<Vec<String>>>()) };
    let mut messages = log.lock().unwrap_or_else(PoisonError::into_inner);
    if messages.len() < MAX_MESSAGES {
        messages.push(text.unwrap_or_default().to_string_lossy().into_owned());
    }
    vk::FALSE
}
