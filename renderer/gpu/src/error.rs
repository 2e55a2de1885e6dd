//! What can go wrong between Meniscus and the driver.

use ash::vk;

/// A result whose error is a [`enum@Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// A failure of the device or its driver. Each message ends with the remedy, where there is one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant means")]
pub enum Error {
    #[error(
        "Vulkan is not available on this machine ({0}). Install your GPU's driver; \
         on Debian or Ubuntu, tools/setup.sh installs the loader and a software driver"
    )]
    NoVulkan(String),
    #[error("no Vulkan device can run Meniscus. `meniscus devices` says what each one lacks")]
    NoUsableDevice,
    #[error("no device matches `{wanted}`. Give a number or part of a name from this list: {known}")]
    UnknownDevice { wanted: String, known: String },
    #[error("{name} cannot run Meniscus: {reason}. Choose another with --device")]
    UnusableDevice { name: String, reason: String },
    #[error("the Vulkan validation layer is not installed. Install vulkan-validationlayers or the Vulkan SDK")]
    NoValidationLayer,
    #[error("the validation layer reported:\n{}", .0.join("\n"))]
    Validation(Vec<String>),
    #[error("{what} needs {needed}, and this device allows {allowed}. Use a smaller size or another device")]
    Limit { what: String, needed: String, allowed: String },
    #[error("the image `{image}` cannot be made: {reason}")]
    Image { image: String, reason: String },
    #[error("the pass `{pass}` {problem}")]
    Misuse { pass: String, problem: String },
    #[error("the shader {program} cannot be a pipeline: {reason}")]
    Pipeline { program: String, reason: &'static str },
    #[error("the GPU has no memory left for {0}. Use a smaller picture or scene, or close other programs")]
    OutOfMemory(String),
    #[error("the GPU was lost: its driver reset it or it was unplugged. If a frame took seconds, lighten the scene")]
    DeviceLost,
    #[error("Vulkan could not {action}: {result}")]
    Vulkan { action: &'static str, result: vk::Result },
}

/// Names the action that a Vulkan result belongs to.
pub(crate) trait During<T> {
    fn during(self, action: &'static str) -> Result<T>;
}

impl<T> During<T> for std::result::Result<T, vk::Result> {
    fn during(self, action: &'static str) -> Result<T> {
        self.map_err(|result| match result {
            vk::Result::ERROR_DEVICE_LOST => Error::DeviceLost,
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                Error::OutOfMemory(format!("the attempt to {action}"))
            }
            result => Error::Vulkan { action, result },
        })
    }
}
