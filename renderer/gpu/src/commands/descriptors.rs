//! Descriptor sets, kept by their contents. A frame like the last stages its uniforms at the same places, and so
//! writes no set at all.

use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type};
use foldhash::HashMap;

use super::bound::Bound;
use super::host_arena::Staged;
use crate::device::Device;
use crate::error::{During, Result};
use crate::resource::Resource;
use crate::set_layout::SetLayout;
use crate::shader::MAX_BINDINGS_PER_SET;

const SETS_PER_POOL: usize = 256;
/// The pools are emptied once they hold this many times the sets of the busiest submission since they last were.
const SLACK: usize = 4;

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

pub(super) struct DescriptorSets {
    device: Arc<Device>,
    pools: Vec<vk::DescriptorPool>,
    /// By the serial numbers of the layout and the contents. So a set whose resource is gone is never found again.
    sets: HashMap<Box<[u64]>, vk::DescriptorSet>,
    key: Vec<u64>,
    asked_for: usize,
    most_asked_for: usize,
}

impl DescriptorSets {
    pub fn new(device: &Arc<Device>) -> Self {
        let (pools, sets, key) = Default::default();
        Self { device: device.clone(), pools, sets, key, asked_for: 0, most_asked_for: 0 }
    }

    /// # Safety
    /// No pending commands may use any of the sets.
    pub unsafe fn begin(&mut self) -> Result<()> {
        self.most_asked_for = self.most_asked_for.max(std::mem::take(&mut self.asked_for));
        if self.sets.len() <= SETS_PER_POOL.max(SLACK * self.most_asked_for) {
            return Ok(());
        }
        self.sets.clear();
        self.most_asked_for = 0;
        // SAFETY: the caller's promise.
        let reset = |&pool| unsafe { self.device.raw.reset_descriptor_pool(pool, Default::default()) };
        self.pools.iter().try_for_each(reset).during("reset descriptors")
    }

    /// A set with these contents, which must fit the layout.
    pub fn get(
        &mut self,
        layout: &SetLayout,
        bindings: &[(u32, Descriptor)],
        bound: &Bound,
    ) -> Result<vk::DescriptorSet> {
        self.asked_for += 1;
        self.key.clear();
        self.key.push(layout.serial);
        for (binding, descriptor) in bindings {
            let (serial, detail) = match descriptor {
                Descriptor::Uniforms(staged) => (staged.serial, staged.offset << 20 | staged.bytes),
                Descriptor::Texture(resource) | Descriptor::Storage(resource) => match resource {
                    Resource::Image(image) => (image.view.serial, bound.sampling_layout(image.raw).as_raw() as u64),
                    Resource::Buffer(buffer) => (buffer.serial, 0),
                },
            };
            self.key.extend([serial << 8 | u64::from(*binding), detail]);
        }
        if let Some(&set) = self.sets.get(&self.key[..]) {
            return Ok(set);
        }
        let set = self.write(layout, bindings, bound)?;
        self.sets.insert(self.key[..].into(), set);
        Ok(set)
    }

    fn write(
        &mut self,
        layout: &SetLayout,
        bindings: &[(u32, Descriptor)],
        bound: &Bound,
    ) -> Result<vk::DescriptorSet> {
        let layouts = [layout.raw];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pool_with_room()?).set_layouts(&layouts);
        // SAFETY: the pool has room, and `&mut self` gives sole use of it.
        let set = unsafe { self.device.raw.allocate_descriptor_sets(&info) }.during("allocate descriptors")?[0];

        let infos: Vec<_> = bindings.iter().map(|(_, descriptor)| describe(descriptor, bound)).collect();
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
        let index = self.sets.len() / SETS_PER_POOL;
        if index == self.pools.len() {
            // A pool never runs out of descriptors before it runs out of sets.
            let descriptor_count = SETS_PER_POOL as u32 * MAX_BINDINGS_PER_SET;
            let sizes =
                [Type::SAMPLER, Type::UNIFORM_BUFFER, Type::SAMPLED_IMAGE, Type::STORAGE_IMAGE, Type::STORAGE_BUFFER]
                    .map(|ty| vk::DescriptorPoolSize { ty, descriptor_count });
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL as u32).pool_sizes(&sizes);
            // SAFETY: `info` is complete.
            self.pools.push(
                unsafe { self.device.raw.create_descriptor_pool(&info, None) }.during("create a descriptor pool")?,
            );
        }
        Ok(self.pools[index])
    }
}

type Description = (Type, Option<vk::DescriptorImageInfo>, Option<vk::DescriptorBufferInfo>);

fn describe(descriptor: &Descriptor, bound: &Bound) -> Description {
    let image = |kind, view, layout| {
        (kind, Some(vk::DescriptorImageInfo::default().image_view(view).image_layout(layout)), None)
    };
    let buffer = |kind, buffer, offset, range| (kind, None, Some(vk::DescriptorBufferInfo { buffer, offset, range }));
    match descriptor {
        Descriptor::Uniforms(staged) => buffer(Type::UNIFORM_BUFFER, staged.buffer, staged.offset, staged.bytes),
        Descriptor::Texture(Resource::Image(texture)) => {
            image(Type::SAMPLED_IMAGE, texture.view.raw, bound.sampling_layout(texture.raw))
        }
        Descriptor::Storage(Resource::Image(storage)) => {
            image(Type::STORAGE_IMAGE, storage.view.raw, vk::ImageLayout::GENERAL)
        }
        Descriptor::Texture(Resource::Buffer(storage)) | Descriptor::Storage(Resource::Buffer(storage)) => {
            buffer(Type::STORAGE_BUFFER, storage.raw, 0, vk::WHOLE_SIZE)
        }
    }
}

impl Drop for DescriptorSets {
    fn drop(&mut self) {
        // SAFETY: the owning `Commands` has waited for its submission.
        self.pools.iter().for_each(|&pool| unsafe { self.device.raw.destroy_descriptor_pool(pool, None) });
    }
}
