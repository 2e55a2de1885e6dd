//! Draws egui over a finished frame.

use std::sync::Arc;

use ash::vk;
use egui::{ClippedPrimitive, TexturesDelta};
use egui_ash_renderer::allocator::GpuAllocator;
use egui_ash_renderer::{DynamicRendering, Options, RenderMode, Renderer, RendererError};

use crate::commands::{Commands, Load};
use crate::device::Device;
use crate::error::{During, Error, Result};
use crate::format::Format;
use crate::frames::FRAMES_IN_FLIGHT;
use crate::resource::Image;

/// Draws egui over a finished frame.
pub struct Overlay {
    renderer: Renderer<GpuAllocator>,
    pool: vk::CommandPool,
    device: Arc<Device>,
}

fn failure(error: RendererError) -> Error {
    let result =
        if let RendererError::Vulkan(result) = error { result } else { vk::Result::ERROR_OUT_OF_DEVICE_MEMORY };
    Err::<(), _>(result).during("draw the inspector").expect_err("it was made as an error")
}

impl Overlay {
    /// An overlay for targets of one format.
    pub fn new(device: &Arc<Device>, format: Format) -> Result<Self> {
        let mode = RenderMode::DynamicRendering(DynamicRendering {
            color_attachment_format: format.vk(),
            depth_attachment_format: None,
            stencil_attachment_format: None,
        });
        let options =
            Options { in_flight_frames: FRAMES_IN_FLIGHT, srgb_framebuffer: format.is_srgb(), ..Default::default() };
        let renderer = Renderer::with_gpu_allocator(device.allocator.shared.clone(), device.raw.clone(), mode, options);
        let renderer = renderer.map_err(failure)?;
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(device.adapter().queue_family);
        // SAFETY: `info` is complete.
        let pool = unsafe { device.raw.create_command_pool(&info, None) }.during("create a command pool")?;
        Ok(Self { renderer, pool, device: device.clone() })
    }

    /// Takes egui's new and changed textures, and frees the old.
    pub fn update(&mut self, textures: &mut TexturesDelta) -> Result<()> {
        if textures.is_empty() {
            return Ok(());
        }
        let (set, free) = (std::mem::take(&mut textures.set), std::mem::take(&mut textures.free));
        // Only new glyphs come here, so a stall is cheaper than keeping old textures alive.
        self.device.wait_idle()?;
        for (id, change) in set.iter().flat_map(|(id, changes)| changes.iter().map(move |change| (*id, change))) {
            self.renderer.set_texture(*self.device.queue(), self.pool, id, change).map_err(failure)?;
        }
        free.into_iter().try_for_each(|id| self.renderer.free_texture(id)).map_err(failure)
    }

    /// Draws over a colour target.
    pub fn draw(
        &mut self,
        commands: &mut Commands,
        target: &Arc<Image>,
        shapes: &[ClippedPrimitive],
        scale: f32,
    ) -> Result<()> {
        let extent = vk::Extent2D { width: target.desc().width, height: target.desc().height };
        commands.drain();
        commands.begin_rendering(Some((target, Load::Keep)), None);
        let drawn = self.renderer.cmd_draw(commands.lend()?, extent, scale, shapes);
        commands.end_rendering();
        drawn.map_err(failure)
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        // The renderer frees its buffers at once. The wait fails only on a lost device, whose work counts as finished.
        let _ = self.device.wait_idle();
        // SAFETY: the queue is idle.
        unsafe { self.device.raw.destroy_command_pool(self.pool, None) }
    }
}
