//! Descriptor sets that last for one submission.

use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type};

use crate::commands::Staged;
use crate::device::Device;
use crate::error::{During, Result};
use crate::resource::Resource;

const SETS_PER_POOL: u32 = 256;
/// The most bindings that a set may have, so that a pool never runs out of descriptors before it runs out of sets.
pub(crate) const MAX_BINDINGS_PER_SET: u32 = 24;

/// What one binding of a set refers to.
#[derive(Clone, Copy)]
pub enum Descriptor<'a> {
    /// The bytes of a uniform block.
    Uniforms(Staged),
    /// An image to sample.
    Texture(&'a Resource),
    /// A storage image or buffer.
    Storage(&'a Resource),
}

/// Pools that grow to the busiest frame, and are emptied all at once.
pub(crate) struct DescriptorPools {
    device: Arc<Device>,
    pools: Vec<vk::DescriptorPool>,
    sets_in_use: u32,
}

impl DescriptorPools {
    pub fn new(device: &Arc<Device>) -> Self {
        Self { device: device.clone(), pools: Vec::new(), sets_in_use: 0 }
    }

    /// # Safety
    /// No pending commands may use a set from these pools.
    pub unsafe fn reset(&mut self) -> Result<()> {
        self.sets_in_use = 0;
        // SAFETY: the caller's promise.
        let reset = |&pool| unsafe { self.device.raw.reset_descriptor_pool(pool, Default::default()) };
        self.pools.iter().try_for_each(reset).during("reset descriptors")
    }

    pub fn allocate(
        &mut self,
        layout: vk::DescriptorSetLayout,
        bindings: &[(u32, Descriptor)],
    ) -> Result<vk::DescriptorSet> {
        let layouts = [layout];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pool_with_room()?).set_layouts(&layouts);
        // SAFETY: the pool has room, and `&mut self` gives sole use of it.
        let set = unsafe { self.device.raw.allocate_descriptor_sets(&info) }.during("allocate descriptors")?[0];
        self.sets_in_use += 1;

        let infos: Vec<_> = bindings.iter().map(|(_, descriptor)| describe(descriptor)).collect();
        let writes: Vec<_> = std::iter::zip(bindings, &infos)
            .map(|((binding, _), (kind, image, buffer))| {
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(*binding).descriptor_type(*kind);
                match image {
                    Some(image) => write.image_info(std::slice::from_ref(image)),
                    None => write.buffer_info(buffer.as_slice()),
                }
            })
            .collect();
        // SAFETY: the set is new, so nothing uses it, and the described resources are alive.
        unsafe { self.device.raw.update_descriptor_sets(&writes, &[]) };
        Ok(set)
    }

    fn pool_with_room(&mut self) -> Result<vk::DescriptorPool> {
        let index = (self.sets_in_use / SETS_PER_POOL) as usize;
        if index == self.pools.len() {
            let sizes =
                [Type::SAMPLER, Type::UNIFORM_BUFFER, Type::SAMPLED_IMAGE, Type::STORAGE_IMAGE, Type::STORAGE_BUFFER]
                    .map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: SETS_PER_POOL * MAX_BINDINGS_PER_SET });
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL).pool_sizes(&sizes);
            // SAFETY: `info` is complete.
            self.pools.push(
                unsafe { self.device.raw.create_descriptor_pool(&info, None) }.during("create a descriptor pool")?,
            );
        }
        Ok(self.pools[index])
    }
}

fn describe(descriptor: &Descriptor) -> (Type, Option<vk::DescriptorImageInfo>, Option<vk::DescriptorBufferInfo>) {
    let image = |kind, view, layout| {
        (kind, Some(vk::DescriptorImageInfo::default().image_view(view).image_layout(layout)), None)
    };
    let buffer = |kind, buffer, offset, range| (kind, None, Some(vk::DescriptorBufferInfo { buffer, offset, range }));
    match descriptor {
        Descriptor::Uniforms(staged) => buffer(Type::UNIFORM_BUFFER, staged.buffer, staged.offset, staged.bytes),
        Descriptor::Texture(Resource::Image(texture)) => {
            image(Type::SAMPLED_IMAGE, texture.view, vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL)
        }
        Descriptor::Storage(Resource::Image(storage)) => {
            image(Type::STORAGE_IMAGE, storage.view, vk::ImageLayout::GENERAL)
        }
        Descriptor::Texture(Resource::Buffer(storage)) | Descriptor::Storage(Resource::Buffer(storage)) => {
            buffer(Type::STORAGE_BUFFER, storage.raw, 0, vk::WHOLE_SIZE)
        }
    }
}

impl Drop for DescriptorPools {
    fn drop(&mut self) {
        // SAFETY: the owning `Commands` has waited for its submission.
        self.pools.iter().for_each(|&pool| unsafe { self.device.raw.destroy_descriptor_pool(pool, None) });
    }
}
