//! Binding pipelines, descriptor sets and vertices.

use std::sync::Arc;

use super::{Commands, Descriptor};
use crate::access::Access;
use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::resource::{Buffer, Resource};
use crate::shader::{Member, Slot, SlotKind};

/// A descriptor set's key has this many bits for the size of a uniform block.
const MAX_UNIFORM_BYTES: u64 = (1 << 20) - 1;

impl Commands {
    /// Uses a pipeline for the draws or dispatches that follow.
    pub fn bind_pipeline(&mut self, pipeline: &Arc<Pipeline>) {
        let is_own = Arc::ptr_eq(&pipeline.device, &self.device);
        if self.require(is_own, "binds another device's pipeline").is_err()
            || self.bound.point_of(pipeline).has(pipeline)
        {
            return;
        }
        self.keep(pipeline.clone());
        self.bound.point_of(pipeline).pipeline = Some(pipeline.clone());
        // SAFETY: the buffer is recording, and the pipeline is of this device and is kept alive.
        unsafe { self.device.raw.cmd_bind_pipeline(self.raw, pipeline.bind_point(), pipeline.raw) }
    }

    /// Whether the set that was last bound as number `set` still serves `pipeline`, which is bound.
    pub fn has_set(&mut self, pipeline: &Pipeline, set: u32) -> bool {
        let point = self.bound.point_of(pipeline);
        point.has(pipeline) && point.filled(set as usize).is_some()
    }

    /// Fills one descriptor set of the bound pipeline, given each binding's number and contents.
    pub fn bind_set(&mut self, pipeline: &Pipeline, set: u32, bindings: &[(u32, Descriptor)]) -> Result<()> {
        let is_bound = self.bound.point_of(pipeline).has(pipeline);
        self.require(is_bound, "fills a set of a pipeline that is not bound. Call `bind_pipeline` first")?;
        self.require((set as usize) < pipeline.sets.len(), format_args!("fills set {set}, which its pipeline lacks"))?;
        let layout = &pipeline.sets[set as usize];
        let mut filled = layout.samplers;
        for &(binding, descriptor) in bindings {
            match layout.slots.iter().find(|slot| slot.binding == binding) {
                Some(slot) => self.require_fit(slot, descriptor)?,
                None => self.require(false, format_args!("fills binding {binding}, which set {set} lacks"))?,
            }
            filled |= 1 << binding;
        }
        let raw = self.descriptors.get(layout, bindings, &self.bound)?;
        self.bound.point_of(pipeline).fill(set as usize, filled);
        // SAFETY: the buffer is recording, the set has the bound pipeline's own layout, and its contents are kept alive.
        unsafe {
            self.device.raw.cmd_bind_descriptor_sets(self.raw, pipeline.bind_point(), pipeline.layout, set, &[raw], &[])
        };
        Ok(())
    }

    /// Feeds the bound pipeline's vertex input number `input`.
    pub fn bind_vertices(&mut self, input: u32, buffer: &Arc<Buffer>) {
        if matches!(self.bound.vertices.get(input as usize), Some(Some(bound)) if Arc::ptr_eq(bound, buffer)) {
            return;
        }
        self.attempt(|this| {
            let exists = input < this.device.limits().max_vertex_input_bindings;
            this.require(exists, format_args!("feeds vertex input {input}, which this device lacks"))?;
            this.require_use(&Resource::Buffer(buffer.clone()), Access::VERTEX_INPUT)?;
            let vertices = &mut this.bound.vertices;
            vertices.resize(vertices.len().max(input as usize + 1), None);
            vertices[input as usize] = Some(buffer.clone());
            // SAFETY: the buffer is recording, and the vertices are of this device and are kept alive.
            unsafe { this.device.raw.cmd_bind_vertex_buffers(this.raw, input, &[buffer.raw], &[0]) };
            Ok(())
        });
    }

    fn require_fit(&mut self, slot: &Slot, descriptor: Descriptor) -> Result<()> {
        let name = &slot.name;
        let (resource, uses) = match (&slot.kind, descriptor) {
            (SlotKind::Uniforms(block), Descriptor::Uniforms(staged)) => {
                let problem = format_args!("fills `{name}` with bytes staged for another submission. Stage them again");
                self.require(self.uploads.holds(&staged), problem)?;
                let most = MAX_UNIFORM_BYTES.min(self.device.limits().max_uniform_buffer_range.into());
                let least = block.members.last().map_or(1, Member::end);
                let fits = (least.into()..=most).contains(&staged.bytes);
                return self
                    .require(fits, format_args!("fills `{name}` with {} bytes, not {}", staged.bytes, block.bytes));
            }
            (SlotKind::Texture { .. }, Descriptor::Texture(image @ Resource::Image(_))) => {
                (image, Access::DRAW_SAMPLED)
            }
            (SlotKind::StorageImage(_), Descriptor::Storage(image @ Resource::Image(_))) => {
                (image, Access::COMPUTE_READ)
            }
            (SlotKind::StorageBuffer(_), Descriptor::Storage(it) | Descriptor::Texture(it)) => {
                (it, Access::COMPUTE_READ)
            }
            _ => return self.require(false, format_args!("fills `{name}` with another kind of thing than it takes")),
        };
        if let Resource::Image(image) = resource
            && let Some(wanted) = slot.wants_instead_of(image.desc())
        {
            return self.require(false, format_args!("fills `{name}`, which takes {wanted}, with something else"));
        }
        self.require_use(resource, uses)
    }
}
