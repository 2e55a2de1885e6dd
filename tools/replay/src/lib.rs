//! Replays a Meniscus port kit on wgpu, and saves the images of each pass for `meniscus compare`.
//!
//! It uses nothing of Meniscus but the kit, so a port can start as a copy of it. Read it in this order: `kit` is the
//! manifest, `resources` and `pipelines` make what it lists, `passes` runs them, and `readback` saves the results.

mod kit;
mod passes;
mod pipelines;
mod readback;
mod resources;
mod words;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::kit::{Kit, Resource, find};
use crate::passes::Frame;
use crate::readback::Readback;

/// Why a kit cannot be replayed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The kit is damaged, or asks for what wgpu does not allow.
    Kit(String),
    /// There is no device, or an image cannot be saved.
    System(String),
}

type Result<T> = std::result::Result<T, Error>;

/// A device, and the first mistake that wgpu has found.
struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    mistake: Arc<OnceLock<String>>,
}

/// Runs the kit in `folder`, saves each pass's images in `output`, and returns a line that says what was done.
pub fn replay(folder: &Path, output: &Path) -> Result<String> {
    let kit = Kit::read(folder)?;
    let gpu = pollster::block_on(Gpu::open()).map_err(|error| Error::System(format!("wgpu has no device: {error}")))?;
    let (frame, readback) = (Frame::new(&gpu, &kit)?, Readback::new(&gpu));
    for pass in &kit.passes {
        frame.run(pass)?;
        gpu.check(&pass.id)?;
        for image in &pass.images {
            let level =
                if let Resource::Part { level, .. } = find(&kit.resources, &image.resource)? { *level } else { 0 };
            readback.save(frame.resources.texture(&image.resource)?, level, output, &image.name)?;
        }
    }
    Ok(format!("Replayed {} passes on {} into {}", kit.passes.len(), gpu.device.adapter_info().name, output.display()))
}

impl Gpu {
    async fn open() -> std::result::Result<Self, Box<dyn std::error::Error>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let adapter =
            instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() }).await?;
        // Only a scene's own shaders need these: to filter 32-bit floats, or to read and write one storage image.
        let optional = wgpu::Features::FLOAT32_FILTERABLE | wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
        let wanted = wgpu::DeviceDescriptor {
            required_features: adapter.features() & optional,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&wanted).await?;
        let mistake = Arc::new(OnceLock::new());
        let first = mistake.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(first.set(error.to_string()))));
        Ok(Self { device, queue, mistake })
    }

    /// Fails if wgpu has refused anything so far, and blames `what`.
    fn check(&self, what: &str) -> Result<()> {
        self.mistake.get().map_or(Ok(()), |mistake| Err(Error::Kit(format!("wgpu refuses `{what}`: {mistake}"))))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Kit(message) | Self::System(message)) = self;
        formatter.write_str(message)
    }
}

impl std::error::Error for Error {}
