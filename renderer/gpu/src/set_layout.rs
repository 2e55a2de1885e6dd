//! Descriptor set layouts. Pipelines whose shaders declare the same set share one.

use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type};

use crate::device::{Device, serial_number};
use crate::error::{During, Result};
use crate::shader::{Slot, SlotKind};

pub(crate) struct SetLayout {
    device: Arc<Device>,
    pub raw: vk::DescriptorSetLayout,
    pub serial: u64,
    pub slots: Vec<Slot>,
    /// A bit for each binding that is a sampler, and so is filled already.
    pub samplers: u32,
}

impl SetLayout {
    /// Names count too, so that a binding of a shared layout means the same to every pipeline.
    pub fn of(device: &Arc<Device>, slots: Vec<Slot>) -> Result<Arc<Self>> {
        device.intern(format!("{slots:?}"), || {
            let bindings: Vec<_> = slots.iter().map(|slot| binding(device, slot)).collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: reflection gives each binding number once, and the samplers live as long as the device.
            let raw = unsafe { device.raw.create_descriptor_set_layout(&info, None) }.during("create a set layout")?;
            let samplers =
                slots.iter().map(|it| u32::from(matches!(it.kind, SlotKind::Sampler(_))) << it.binding).sum();
            Ok(Self { device: device.clone(), raw, serial: serial_number(), slots, samplers })
        })
    }
}

fn binding<'a>(device: &'a Device, slot: &Slot) -> vk::DescriptorSetLayoutBinding<'a> {
    let binding =
        vk::DescriptorSetLayoutBinding::default().binding(slot.binding).descriptor_count(1).stage_flags(slot.stages);
    match slot.kind {
        SlotKind::Sampler(sampler) => {
            binding.descriptor_type(Type::SAMPLER).immutable_samplers(std::slice::from_ref(device.sampler(sampler)))
        }
        SlotKind::Uniforms(_) => binding.descriptor_type(Type::UNIFORM_BUFFER),
        SlotKind::Texture { .. } => binding.descriptor_type(Type::SAMPLED_IMAGE),
        SlotKind::StorageImage(_) => binding.descriptor_type(Type::STORAGE_IMAGE),
        SlotKind::StorageBuffer(_) => binding.descriptor_type(Type::STORAGE_BUFFER),
    }
}

impl Drop for SetLayout {
    fn drop(&mut self) {
        // SAFETY: every pipeline with this layout is gone, and a set that outlives it is never bound again.
        unsafe { self.device.raw.destroy_descriptor_set_layout(self.raw, None) }
    }
}
