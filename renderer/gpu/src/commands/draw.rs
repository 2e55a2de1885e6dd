//! Dispatches, render passes and draws.

use std::sync::Arc;

use ash::vk;
use glam::UVec3;
use serde::Serialize;

use super::Commands;
use crate::access::Layout;
use crate::descriptors::Descriptor;
use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::resource::{Buffer, Image};

/// lavapipe numbers the vertices that tessellation makes in one draw with 16 bits, and a patch can have 3,200.
const SOFTWARE_PATCHES_PER_DRAW: u32 = 20;

/// What a render pass starts from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    /// The target's contents.
    Keep,
    /// This value. A depth target takes the first component.
    Clear([f32; 4]),
}

/// A target of a render pass.
pub type Attachment<'a> = (&'a Arc<Image>, Load);

impl Commands {
    /// Begins a render pass over the whole of its targets, which must be of one size.
    pub fn begin_rendering(&mut self, color: Option<Attachment>, depth: Option<Attachment>) {
        let size = color.or(depth).map(|(image, _)| image.desc().size()).unwrap_or_default();
        let mut attach = |(image, load): Attachment, layout: Layout| {
            self.keep(image.clone());
            let info = vk::RenderingAttachmentInfo::default().image_view(image.view).image_layout(layout.vk());
            match load {
                Load::Keep => info.load_op(vk::AttachmentLoadOp::LOAD),
                // The union's depth overlays its first colour component.
                Load::Clear(float32) => info
                    .load_op(vk::AttachmentLoadOp::CLEAR)
                    .clear_value(vk::ClearValue { color: vk::ClearColorValue { float32 } }),
            }
        };
        let color = color.map(|target| attach(target, Layout::ColorTarget));
        let depth = depth.map(|target| attach(target, Layout::DepthTarget));

        let area = vk::Rect2D::default().extent(vk::Extent2D { width: size.x, height: size.y });
        let viewport = vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0);
        let mut info =
            vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        // SAFETY: the buffer is recording, and the targets are kept alive.
        unsafe {
            self.device.raw.cmd_begin_rendering(self.raw, &info);
            self.device.raw.cmd_set_viewport(self.raw, 0, &[viewport]);
            self.device.raw.cmd_set_scissor(self.raw, 0, &[area]);
        }
    }

    /// Ends the render pass.
    pub fn end_rendering(&mut self) {
        // SAFETY: the buffer is recording.
        unsafe { self.device.raw.cmd_end_rendering(self.raw) }
    }

    /// Uses a pipeline for the draws or dispatches that follow.
    pub fn bind_pipeline(&mut self, pipeline: &Arc<Pipeline>) {
        self.keep(pipeline.clone());
        // SAFETY: the buffer is recording, and the pipeline is kept alive.
        unsafe { self.device.raw.cmd_bind_pipeline(self.raw, pipeline.bind_point, pipeline.raw) }
    }

    /// Fills one descriptor set of the bound pipeline, given each binding's number and contents.
    pub fn bind_set(&mut self, pipeline: &Pipeline, set: u32, bindings: &[(u32, Descriptor)]) -> Result<()> {
        for (_, descriptor) in bindings {
            if let Descriptor::Texture(resource) | Descriptor::Storage(resource) = descriptor {
                self.keep(resource.erased());
            }
        }
        let raw = self.descriptors.allocate(pipeline.set_layouts[set as usize], bindings)?;
        // SAFETY: the buffer is recording, and the set has the pipeline's own layout.
        unsafe {
            self.device.raw.cmd_bind_descriptor_sets(self.raw, pipeline.bind_point, pipeline.layout, set, &[raw], &[])
        };
        Ok(())
    }

    /// Feeds the bound pipeline's vertex input number `input`.
    pub fn bind_vertices(&mut self, input: u32, buffer: &Arc<Buffer>) {
        self.keep(buffer.clone());
        // SAFETY: the buffer is recording, and the vertices are kept alive.
        unsafe { self.device.raw.cmd_bind_vertex_buffers(self.raw, input, &[buffer.raw], &[0]) }
    }

    /// Draws `count` vertices with the bound `pipeline`, in order or through 32-bit `indices`.
    pub fn draw(&mut self, pipeline: &Pipeline, indices: Option<&Arc<Buffer>>, count: u32) {
        if let Some(indices) = indices {
            self.keep(indices.clone());
            // SAFETY: the buffer is recording, and the indices are kept alive.
            unsafe { self.device.raw.cmd_bind_index_buffer(self.raw, indices.raw, 0, vk::IndexType::UINT32) };
        }
        let is_fragile = pipeline.tessellates && self.device.adapter().capabilities().software;
        let batch = if is_fragile { 3 * SOFTWARE_PATCHES_PER_DRAW } else { count.max(1) };
        for first in (0..count).step_by(batch as usize) {
            let count = batch.min(count - first);
            // SAFETY: the buffer is recording, and the range lies within the one that the caller gave.
            unsafe {
                match indices {
                    Some(_) => self.device.raw.cmd_draw_indexed(self.raw, count, 1, first, 0, 0),
                    None => self.device.raw.cmd_draw(self.raw, count, 1, first, 0),
                }
            }
        }
    }

    /// Runs workgroups of the bound compute pipeline.
    pub fn dispatch(&mut self, groups: UVec3) {
        // SAFETY: the buffer is recording.
        unsafe { self.device.raw.cmd_dispatch(self.raw, groups.x, groups.y, groups.z) }
    }

    /// Runs as many workgroups as the first three words of `arguments` say.
    pub fn dispatch_indirect(&mut self, arguments: &Arc<Buffer>) {
        self.keep(arguments.clone());
        // SAFETY: the buffer is recording, and every buffer is long enough for three words.
        unsafe { self.device.raw.cmd_dispatch_indirect(self.raw, arguments.raw, 0) }
    }
}
