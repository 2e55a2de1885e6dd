//! What a command buffer has bound so far, for its later commands to be checked against.

use std::sync::Arc;

use ash::vk;

use crate::pipeline::Pipeline;
use crate::raster::TargetFormats;
use crate::resource::Buffer;
use crate::shader::MAX_SETS;

#[derive(Default)]
pub(super) struct Bound {
    /// `Some` while rendering.
    pub targets: Option<TargetFormats>,
    pub graphics: BindPoint,
    pub compute: BindPoint,
    pub vertices: Vec<Option<Arc<Buffer>>>,
    pub indices: Option<Arc<Buffer>>,
    /// The images that the last barrier left in the general layout.
    general: Vec<vk::Image>,
}

#[derive(Default)]
pub(super) struct BindPoint {
    pub pipeline: Option<Arc<Pipeline>>,
    /// The pipeline that each set was bound for, and a bit for each binding that was filled.
    sets: [Option<(Arc<Pipeline>, u32)>; MAX_SETS as usize],
}

impl Bound {
    pub fn point_of(&mut self, pipeline: &Pipeline) -> &mut BindPoint {
        if pipeline.targets.is_some() { &mut self.graphics } else { &mut self.compute }
    }

    pub fn set_general(&mut self, image: vk::Image, is_general: bool) {
        self.general.retain(|known| *known != image);
        self.general.extend(is_general.then_some(image));
    }

    /// A pass that stores to one level of an image samples its others in the general layout.
    pub fn sampling_layout(&self, image: vk::Image) -> vk::ImageLayout {
        if self.general.contains(&image) { vk::ImageLayout::GENERAL } else { vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL }
    }

    pub fn forget_bindings(&mut self) {
        (self.graphics, self.compute, self.vertices, self.indices) = Default::default();
    }
}

impl BindPoint {
    pub fn has(&self, pipeline: &Pipeline) -> bool {
        self.pipeline.as_deref().is_some_and(|bound| std::ptr::eq(bound, pipeline))
    }

    /// Notes a set of the bound pipeline. By Vulkan's rules for compatible layouts, that may disturb the others.
    pub fn fill(&mut self, set: usize, bindings: u32) {
        let keeps_later = self.filled(set).is_some();
        for other in 0..self.sets.len() {
            let is_kept = if other < set { self.filled(other).is_some() } else { keeps_later };
            if !is_kept {
                self.sets[other] = None;
            }
        }
        self.sets[set] = self.pipeline.clone().map(|pipeline| (pipeline, bindings));
    }

    /// The bindings of a set that the bound pipeline can read, if the set is bound for it at all.
    pub fn filled(&self, set: usize) -> Option<u32> {
        let (bound_for, bindings) = self.sets.get(set)?.as_ref()?;
        self.pipeline.as_ref()?.shares_set(bound_for, set).then_some(*bindings)
    }

    /// A set that the bound pipeline uses and cannot wholly read.
    pub fn missing_set(&self) -> Option<usize> {
        let mut needs = self.pipeline.as_ref()?.needs.iter().enumerate();
        needs.position(|(set, needed)| needed & !self.filled(set).unwrap_or(0) != 0)
    }
}
