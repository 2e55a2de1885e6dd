//! The Vulkan layer of Meniscus.
//!
//! Every Vulkan object is owned by a reference-counted Rust value. [`Commands`] keeps a reference to whatever it
//! records until the GPU has finished, so dropping a resource never has to wait.
//!
//! This layer guarantees lifetimes, and refuses commands that do not fit what is bound. It does not guarantee ordering:
//! barriers and layouts are the render graph's job.
//! [`Shaders`] compiles and reflects GLSL without a device. The feature `window`, on by default, adds swapchains.

#![allow(unsafe_code)]

mod access;
mod adapter;
mod allocator;
mod commands;
mod device;
mod disk_cache;
mod error;
mod format;
mod frames;
mod host;
mod instance;
mod memory;
mod pipeline;
mod raster;
mod resource;
mod sampler;
mod set_layout;
pub mod shader;
mod spelled;
mod timestamps;
#[cfg(feature = "window")]
pub mod window;

pub use access::{Access, Layout, Transition};
pub use adapter::{Adapter, AdapterKind, Capabilities};
pub use allocator::MemoryUse;
#[doc(hidden)]
pub use ash::vk::CommandBuffer;
pub use commands::{Attachment, Commands, Descriptor, Load, Routine, Staged};
pub use device::{Device, DeviceOptions};
#[doc(hidden)]
pub use disk_cache::DiskCache;
pub use error::{Error, Result};
pub use format::{Format, ImageDesc, Part};
pub use frames::{FRAMES_IN_FLIGHT, Finished, Frames};
pub use host::Host;
pub use instance::ValidationLog;
pub use pipeline::Pipeline;
pub use raster::{Blend, Cull, DepthTest, Raster, TargetFormats};
pub use resource::{Buffer, Image, Resource, ResourceDesc, Shape};
pub use sampler::Sampler;
pub use shader::{Program, Shader, ShaderError, Shaders, Value};
pub use timestamps::Span;
