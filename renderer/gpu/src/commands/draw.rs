//! Dispatches, render passes and draws.

use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use glam::UVec3;
use serde::Serialize;

use super::Commands;
use crate::access::{Access, Layout};
use crate::error::Result;
use crate::format::ImageDesc;
use crate::pipeline::Pipeline;
use crate::raster::TargetFormats;
use crate::resource::{Buffer, Image, Resource};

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
        let Ok(targets) = self.require_targets(color, depth) else { return };
        self.bound.targets = Some(targets);
        let size = color.or(depth).map(|(image, _)| image.desc().size()).unwrap_or_default();
        let attach = |(image, load): Attachment, layout: Layout| {
            let info = vk::RenderingAttachmentInfo::default().image_view(image.view.raw).image_layout(layout.vk());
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
        // SAFETY: the buffer is recording, and the targets have been checked and are kept alive.
        unsafe {
            self.device.raw.cmd_begin_rendering(self.raw, &info);
            self.device.raw.cmd_set_viewport(self.raw, 0, &[viewport]);
            self.device.raw.cmd_set_scissor(self.raw, 0, &[area]);
        }
    }

    /// Ends the render pass.
    pub fn end_rendering(&mut self) {
        let was_rendering = self.bound.targets.take().is_some();
        if self.require(was_rendering, "ends rendering that has not begun").is_ok() {
            // SAFETY: the buffer is recording, and is rendering.
            unsafe { self.device.raw.cmd_end_rendering(self.raw) }
        }
    }

    /// Draws `count` vertices with the bound `pipeline`, in order or through 32-bit `indices`.
    pub fn draw(&mut self, pipeline: &Pipeline, indices: Option<&Arc<Buffer>>, count: u32) {
        self.draw_instances(pipeline, indices, count, 0..1);
    }

    /// Like [`Self::draw`], once for each `gl_InstanceIndex` in `instances`.
    pub fn draw_instances(
        &mut self,
        pipeline: &Pipeline,
        indices: Option<&Arc<Buffer>>,
        count: u32,
        instances: Range<u32>,
    ) {
        if self.prepare_draw(pipeline, indices, count).is_err() {
            return;
        }
        let is_fragile = pipeline.tessellates && self.device.adapter().capabilities().software;
        let batch = if is_fragile { 3 * SOFTWARE_PATCHES_PER_DRAW } else { count.max(1) };
        let (copies, first_copy) = (instances.len() as u32, instances.start);
        for first in (0..count).step_by(batch as usize) {
            let count = batch.min(count - first);
            // SAFETY: `prepare_draw` has checked all that is bound, and that its buffers hold the range.
            unsafe {
                match indices {
                    Some(_) => self.device.raw.cmd_draw_indexed(self.raw, count, copies, first, 0, first_copy),
                    None => self.device.raw.cmd_draw(self.raw, count, copies, first, first_copy),
                }
            }
        }
    }

    /// Draws as `arguments` says, which begins with a `VkDrawIndirectCommand`, or with `indices` its indexed form.
    pub fn draw_indirect(&mut self, pipeline: &Pipeline, indices: Option<&Arc<Buffer>>, arguments: &Arc<Buffer>) {
        self.attempt(|this| {
            this.prepare_draw(pipeline, indices, 0)?;
            this.require_arguments(arguments, if indices.is_some() { 5 } else { 4 })?;
            // SAFETY: all that is bound has been checked, and the arguments are there and are kept alive.
            unsafe {
                match indices {
                    Some(_) => this.device.raw.cmd_draw_indexed_indirect(this.raw, arguments.raw, 0, 1, 0),
                    None => this.device.raw.cmd_draw_indirect(this.raw, arguments.raw, 0, 1, 0),
                }
            }
            Ok(())
        });
    }

    /// Runs workgroups of the bound compute pipeline.
    pub fn dispatch(&mut self, groups: UVec3) {
        self.dispatch_from(UVec3::ZERO, groups);
    }

    /// Runs part of a dispatch: `groups` workgroups, numbered from `first`.
    pub fn dispatch_from(&mut self, first: UVec3, groups: UVec3) {
        let fits = first.saturating_add(groups).cmple(self.device.limits().max_compute_work_group_count.into()).all();
        if self.prepare_dispatch().and(self.require(fits, "has more workgroups than this device runs")).is_ok() {
            // SAFETY: all that is bound has been checked, and so has the count.
            unsafe {
                self.device.raw.cmd_dispatch_base(self.raw, first.x, first.y, first.z, groups.x, groups.y, groups.z)
            }
        }
    }

    /// Runs as many workgroups as the first three words of `arguments` say.
    pub fn dispatch_indirect(&mut self, arguments: &Arc<Buffer>) {
        if self.prepare_dispatch().and(self.require_arguments(arguments, 3)).is_ok() {
            // SAFETY: all that is bound has been checked, and the arguments are there and are kept alive.
            unsafe { self.device.raw.cmd_dispatch_indirect(self.raw, arguments.raw, 0) }
        }
    }

    fn require_targets(&mut self, color: Option<Attachment>, depth: Option<Attachment>) -> Result<TargetFormats> {
        self.require_no_rendering("begins rendering")?;
        for (target, uses) in [(color, Access::COLOR_TARGET), (depth, Access::DEPTH_TARGET)] {
            if let Some((image, _)) = target {
                self.require_use(&Resource::Image(image.clone()), uses)?;
                let is_single = image.desc().is_picture() && image.desc().levels == 1;
                self.require(is_single, "draws into more than one level or layer. Give it a part of the image")?;
            }
        }
        let [color, depth] = [color, depth].map(|target| target.map(|(image, _)| image.desc()));
        let extent = |desc: ImageDesc| (desc.size(), desc.samples);
        self.require(color.or(depth).is_some(), "needs a colour or depth target")?;
        self.require(color.zip(depth).is_none_or(|(a, b)| extent(a) == extent(b)), "has targets of two sizes")?;
        Ok(TargetFormats::of(color, depth))
    }

    /// Checks that `count` vertices can be drawn, and binds the indices.
    fn prepare_draw(&mut self, pipeline: &Pipeline, indices: Option<&Arc<Buffer>>, count: u32) -> Result<()> {
        self.require(self.bound.targets.is_some(), "draws outside rendering. Call `begin_rendering` first")?;
        self.require(self.bound.graphics.has(pipeline), "draws without its pipeline. Call `bind_pipeline` first")?;
        self.require(self.bound.targets == pipeline.targets, "draws with a pipeline that was made for other targets")?;
        self.require_sets(self.bound.graphics.missing_set())?;

        let in_order = if indices.is_some() { 0 } else { u64::from(count) };
        for (input, &stride) in pipeline.strides.iter().enumerate() {
            let buffer = self.bound.vertices.get(input).and_then(Option::as_ref);
            let is_enough = buffer.is_some_and(|buffer| buffer.bytes >= in_order * u64::from(stride));
            self.require(is_enough, format_args!("draws more vertices than are bound to input {input}"))?;
        }
        let Some(indices) = indices else { return Ok(()) };
        self.require(indices.bytes >= 4 * u64::from(count), "draws more indices than their buffer holds")?;
        if !self.bound.indices.as_ref().is_some_and(|bound| Arc::ptr_eq(bound, indices)) {
            self.require_use(&Resource::Buffer(indices.clone()), Access::VERTEX_INPUT)?;
            self.bound.indices = Some(indices.clone());
            // SAFETY: the buffer is recording, and the indices are of this device and are kept alive.
            unsafe { self.device.raw.cmd_bind_index_buffer(self.raw, indices.raw, 0, vk::IndexType::UINT32) };
        }
        Ok(())
    }

    fn prepare_dispatch(&mut self) -> Result<()> {
        self.require_no_rendering("dispatches")?;
        self.require(
            self.bound.compute.pipeline.is_some(),
            "dispatches without a pipeline. Call `bind_pipeline` first",
        )?;
        self.require_sets(self.bound.compute.missing_set())
    }

    fn require_sets(&mut self, missing: Option<usize>) -> Result<()> {
        missing.map_or(Ok(()), |set| self.require(false, format_args!("leaves set {set} unfilled. Call `bind_set`")))
    }

    fn require_arguments(&mut self, arguments: &Arc<Buffer>, words: u64) -> Result<()> {
        self.require(arguments.bytes >= 4 * words, format_args!("needs {words} words of indirect arguments"))?;
        self.require_use(&Resource::Buffer(arguments.clone()), Access::INDIRECT)
    }
}
