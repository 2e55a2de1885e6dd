//! Writes a planned graph into a command buffer.

use std::sync::Arc;

use meniscus_gpu::{Buffer, Commands, Descriptor, Device, Image, Load, Pipeline, Resource, Result, TargetFormats};

use super::pipelines::Pipelines;
use crate::graph::Graph;
use crate::pass::{Draw, Entry, Groups, Set, Work};
use crate::plan::{Barrier, Plan};

pub(super) struct Recorder<'a> {
    pub commands: &'a mut Commands,
    pub device: &'a Arc<Device>,
    pub pipelines: &'a mut Pipelines,
}

/// Lookups that cannot fail, because declaration checked each resource's kind and the plan placed every used one.
#[derive(Clone, Copy)]
struct Placed<'a>(&'a [Option<Resource>]);

impl<'a> Placed<'a> {
    fn any(self, index: usize) -> &'a Resource {
        self.0[index].as_ref().expect("every resource in use has memory")
    }

    fn image(self, index: usize) -> &'a Arc<Image> {
        let Resource::Image(image) = self.any(index) else { unreachable!("it was declared as an image") };
        image
    }

    fn buffer(self, index: usize) -> &'a Arc<Buffer> {
        let Resource::Buffer(buffer) = self.any(index) else { unreachable!("it was declared as a buffer") };
        buffer
    }
}

impl Recorder<'_> {
    /// Records each pass between a pair of timestamps.
    pub fn timed(&mut self, graph: &Graph, plan: &Plan, resources: &[Option<Resource>], isolate: bool) -> Result<()> {
        let placed = Placed(resources);
        for (pass, planned) in std::iter::zip(&graph.passes, &plan.passes).filter(|(_, planned)| !planned.culled) {
            if isolate {
                self.commands.drain();
            }
            self.barriers(&planned.barriers, placed);
            self.commands.begin_span(&pass.name)?;
            self.work(&pass.work, placed)?;
            self.commands.end_span()?;
        }
        self.barriers(&plan.final_barriers, placed);
        Ok(())
    }

    /// Records a graph that has no culled passes and is no part of the frame's time.
    pub fn untimed(&mut self, graph: &Graph, plan: &Plan, resources: &[Option<Resource>]) -> Result<()> {
        let placed = Placed(resources);
        for (pass, planned) in std::iter::zip(&graph.passes, &plan.passes) {
            self.barriers(&planned.barriers, placed);
            self.work(&pass.work, placed)?;
        }
        self.barriers(&plan.final_barriers, placed);
        Ok(())
    }

    fn barriers(&mut self, barriers: &[Barrier], placed: Placed) {
        self.commands.barriers(barriers.iter().map(|barrier| (placed.any(barrier.resource), barrier.transition)));
    }

    fn work(&mut self, work: &Work, placed: Placed) -> Result<()> {
        match work {
            Work::Dispatch { program, sets, groups } => {
                let pipeline = self.pipelines.get(self.device, program, None)?;
                self.commands.bind_pipeline(&pipeline);
                self.bind_sets(&pipeline, sets, &[], placed)?;
                match *groups {
                    Groups::Direct(groups) => self.commands.dispatch(groups),
                    Groups::Indirect(arguments) => self.commands.dispatch_indirect(placed.buffer(arguments)),
                }
            }
            Work::Render { color, depth, draws } => self.render(*color, *depth, draws, placed)?,
            Work::Copy { source, target } => self.commands.copy(placed.any(*source), placed.any(*target)),
            Work::Zero { targets } => targets.iter().for_each(|&target| self.commands.zero(placed.any(target))),
            Work::Upload { target, bytes } => self.commands.upload(placed.any(*target), bytes)?,
            Work::Download { source } => self.commands.download(placed.any(*source))?,
        }
        Ok(())
    }

    fn render(
        &mut self,
        color: Option<(usize, Load)>,
        depth: Option<(usize, Load)>,
        draws: &[Draw],
        placed: Placed,
    ) -> Result<()> {
        let [color, depth] = [color, depth].map(|target| target.map(|(image, load)| (placed.image(image), load)));
        let [color_desc, depth_desc] = [color, depth].map(|target| target.map(|(image, _)| image.desc()));
        let targets = TargetFormats {
            color: color_desc.map(|desc| desc.format),
            depth: depth_desc.map(|desc| desc.format),
            samples: color_desc.or(depth_desc).map_or(1, |desc| desc.samples),
        };

        self.commands.begin_rendering(color, depth);
        let mut previous: Option<(Arc<Pipeline>, &[Set])> = None;
        for draw in draws {
            let pipeline = self.pipelines.get(self.device, &draw.program, Some((draw.raster, targets)))?;
            let already_bound = previous.filter(|(bound, _)| Arc::ptr_eq(bound, &pipeline)).map(|(_, sets)| sets);
            if already_bound.is_none() {
                self.commands.bind_pipeline(&pipeline);
            }
            self.bind_sets(&pipeline, &draw.sets, already_bound.unwrap_or_default(), placed)?;
            for (input, &buffer) in (0..).zip(&draw.vertices) {
                self.commands.bind_vertices(input, placed.buffer(buffer));
            }
            self.commands.draw(&pipeline, draw.indices.map(|indices| placed.buffer(indices)), draw.count);
            previous = Some((pipeline, &draw.sets));
        }
        self.commands.end_rendering();
        Ok(())
    }

    fn bind_sets(&mut self, pipeline: &Pipeline, sets: &[Set], already_bound: &[Set], placed: Placed) -> Result<()> {
        for (number, set) in sets.iter().enumerate() {
            if set.is_empty() || already_bound.get(number).is_some_and(|bound| Arc::ptr_eq(bound, set)) {
                continue;
            }
            let mut descriptors = Vec::with_capacity(set.len());
            for (binding, entry) in set.iter() {
                let descriptor = match entry {
                    Entry::Uniforms(bytes) => Descriptor::Uniforms(self.commands.stage(bytes)?),
                    Entry::Texture(resource) => Descriptor::Texture(placed.any(*resource)),
                    Entry::Storage(resource) => Descriptor::Storage(placed.any(*resource)),
                    Entry::Sampler => continue,
                };
                descriptors.push((*binding, descriptor));
            }
            self.commands.bind_set(pipeline, number as u32, &descriptors)?;
        }
        Ok(())
    }
}
