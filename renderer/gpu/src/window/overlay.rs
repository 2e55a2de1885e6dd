//! Draws egui over a finished frame.

use std::collections::HashMap;
use std::sync::Arc;

use ash::vk;
use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, ImageData, TextureId, TexturesDelta};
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
    /// The renderer patches a texture from an undefined layout, which may lose the rest. So it gets them only whole.
    textures: HashMap<TextureId, ImageDelta>,
    pool: vk::CommandPool,
    device: Arc<Device>,
}

fn failure(error: RendererError) -> Error {
    let result =
        if let RendererError::Vulkan(result) = error { result } else { vk::Result::ERROR_OUT_OF_DEVICE_MEMORY };
    Err::<(), _>(result).during("draw the inspector").expect_err("it was made as an error")
}

/// A whole texture, after a change to all or part of it.
fn patched(whole: Option<ImageDelta>, change: &ImageDelta) -> Option<ImageDelta> {
    let Some([left, top]) = change.pos else { return Some(change.clone()) };
    let mut whole = whole?;
    let (ImageData::Color(image), ImageData::Color(patch)) = (&mut whole.image, &change.image);
    let width = image.width();
    let rows = Arc::make_mut(image).pixels.chunks_mut(width).skip(top);
    for (row, patch) in rows.zip(patch.pixels.chunks(patch.width().max(1))) {
        row[left..][..patch.len()].copy_from_slice(patch);
    }
    Some(whole)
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
        Ok(Self { renderer, textures: HashMap::new(), pool, device: device.clone() })
    }

    /// Takes egui's new and changed textures, and frees the old.
    pub fn update(&mut self, textures: &mut TexturesDelta) -> Result<()> {
        if textures.is_empty() {
            return Ok(());
        }
        let (set, free) = (std::mem::take(&mut textures.set), std::mem::take(&mut textures.free));
        // Only new glyphs come here, so a stall is cheaper than keeping old textures alive.
        self.device.wait_idle()?;
        for (&id, changes) in &set {
            let Some(whole) = changes.iter().fold(self.textures.remove(&id), patched) else { continue };
            self.renderer.set_texture(*self.device.queue(), self.pool, id, &whole).map_err(failure)?;
            self.textures.insert(id, whole);
        }
        self.textures.retain(|id, _| !free.contains(id));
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

#[cfg(test)]
mod tests {
    use egui::{Color32, ColorImage};

    use super::*;

    #[test]
    fn a_patch_becomes_a_whole_texture_with_the_rest_kept() {
        let (old, new) = (Color32::RED, Color32::BLUE);
        let changes = [
            ImageDelta::full(ColorImage::filled([3, 2], old), Default::default()),
            ImageDelta::partial([1, 1], ColorImage::filled([2, 1], new), Default::default()),
        ];
        let ImageDelta { image: ImageData::Color(image), pos, .. } = changes.iter().fold(None, patched).unwrap();
        assert_eq!((pos, &image.pixels[..]), (None, &[old, old, old, old, new, new][..]));
    }
}
