//! Writes a planned graph into a command buffer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec3;
use meniscus_gpu::{
    Buffer, Commands, Descriptor, Device, Image, Load, Pipeline, Program, Resource, Result, TargetFormats,
};

use super::pace::Pace;
use super::pipelines::Pipelines;
use crate::declare::Workload;
use crate::graph::Graph;
use crate::pass::{Draw, Entry, Groups, Set, Work};
use crate::plan::{Barrier, Plan};

pub(super) struct Recorder<'a> {
    pub commands: &'a mut Commands,
    pub device: &'a Arc<Device>,
    pub pipelines: &'a mut Pipelines,
    /// The address of the bytes that it has staged or uploaded, each time.
    pub staged: Vec<usize>,
    /// Given if workloads are to be split, with the time for each part.
    pub pace: Option<(&'a mut Pace, Duration)>,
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
        let passes = std::iter::zip(&graph.passes, &plan.passes).enumerate();
        let mut pauses = graph.pauses.iter().peekable();
        for (number, (pass, planned)) in passes.filter(|(_, (_, planned))| !planned.culled) {
            while let Some(&(_, operations)) = pauses.next_if(|(before, _)| *before <= number) {
                self.end_part(operations)?;
            }
            if isolate {
                self.commands.drain();
            }
            self.barriers(&planned.barriers, placed);
            self.commands.begin_span(&pass.name)?;
            match graph.workloads.iter().find(|(of, _)| *of == number && self.pace.is_some()) {
                Some(&(_, workload)) => self.in_bands(&pass.work, workload, placed)?,
                None => self.work(&pass.work, placed)?,
            }
            self.commands.end_span()?;
        }
        pauses.try_for_each(|&(_, operations)| self.end_part(operations))?;
        self.pace.iter_mut().for_each(|(pace, _)| pace.end_graph());
        self.barriers(&plan.final_barriers, placed);
        Ok(())
    }

    /// If the graph is split, runs what has been recorded, and times it.
    fn end_part(&mut self, operations: f64) -> Result<()> {
        let Some((pace, _)) = &mut self.pace else { return Ok(()) };
        let started = Instant::now();
        self.commands.flush()?;
        pace.measure_part(operations, started.elapsed());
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
                self.bind_compute(program, sets, placed)?;
                match *groups {
                    Groups::Direct(groups) => self.commands.dispatch(groups),
                    Groups::Indirect(arguments) => self.commands.dispatch_indirect(placed.buffer(arguments)),
                }
            }
            Work::Render { color, depth, draws } => self.render(*color, *depth, draws, placed)?,
            Work::Copy { source, target } => self.commands.copy(placed.any(*source), placed.any(*target)),
            Work::Zero { targets } => targets.iter().for_each(|&target| self.commands.zero(placed.any(target))),
            Work::Upload { target, bytes } => {
                self.staged.extend(bytes.first().map(|_| bytes.as_ptr().addr()));
                self.commands.upload(placed.any(*target), bytes)?
            }
            Work::Download { source } => self.commands.download(placed.any(*source))?,
        }
        Ok(())
    }

    fn bind_compute(&mut self, program: &Arc<Program>, sets: &[Set], placed: Placed) -> Result<()> {
        let pipeline = self.pipelines.get(self.device, program, None)?;
        self.commands.bind_pipeline(&pipeline);
        let mut filled = (0..).zip(sets).filter(|(_, set)| !set.is_empty());
        filled.try_for_each(|(number, set)| self.bind_set(&pipeline, number, &**set, placed))
    }

    /// Runs a dispatch in bands along its last axis, each in a submission of its own that is timed to size the next.
    fn in_bands(&mut self, work: &Work, workload: Workload, placed: Placed) -> Result<()> {
        let Work::Dispatch { program, sets, groups } = work else { unreachable!("only dispatches have workloads") };
        let all = match *groups {
            Groups::Direct(groups) => groups,
            Groups::Indirect(_) => UVec3::new(workload.most_groups, 1, 1),
        };
        let axis = (0..3).rfind(|&axis| all[axis] > 1).unwrap_or(0);
        let per_row = workload.operations / f64::from(all[axis]);
        let (mut first, mut band) = (UVec3::ZERO, all);
        self.commands.flush()?;
        while first[axis] < all[axis] {
            self.bind_compute(program, sets, placed)?;
            let (pace, time) = self.pace.as_ref().expect("the caller has seen it");
            band[axis] = ((pace.operations_in(*time) / per_row) as u32).clamp(1, all[axis] - first[axis]);
            self.commands.dispatch_from(first, band);
            self.end_part(per_row * f64::from(band[axis]))?;
            first[axis] += band[axis];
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
        let targets = TargetFormats::of(color_desc, depth_desc);
        let pipeline = |draw: &Draw| self.pipelines.get(self.device, &draw.program, Some((draw.raster, targets)));
        let pipelines: Vec<_> = draws.iter().map(pipeline).collect::<Result<_>>()?;

        self.commands.begin_rendering(color, depth);
        let (mut view_bound_for, mut earlier_sets): (Option<&Pipeline>, &[Set]) = (None, &[]);
        for (index, (draw, pipeline)) in std::iter::zip(draws, &pipelines).enumerate() {
            self.commands.bind_pipeline(pipeline);
            for (number, set) in (0..).zip(&draw.sets).filter(|(_, set)| !set.is_empty()) {
                let is_same = match number {
                    0 => view_bound_for.is_some_and(|other| other.shares_set(pipeline, 0)),
                    _ => earlier_sets.get(number as usize).is_some_and(|earlier| Arc::ptr_eq(earlier, set)),
                };
                if is_same && self.commands.has_set(pipeline, number) {
                    continue;
                } else if number == 0 {
                    self.bind_set(pipeline, 0, shared_entries(&draws[index..], &pipelines[index..]), placed)?;
                    view_bound_for = Some(pipeline);
                } else {
                    self.bind_set(pipeline, number, &**set, placed)?;
                }
            }
            self.draw(draw, pipeline, placed);
            earlier_sets = &draw.sets;
        }
        self.commands.end_rendering();
        Ok(())
    }

    fn draw(&mut self, draw: &Draw, pipeline: &Pipeline, placed: Placed) {
        for (input, &buffer) in (0..).zip(&draw.vertices) {
            self.commands.bind_vertices(input, placed.buffer(buffer));
        }
        let indices = draw.indices.map(|indices| placed.buffer(indices));
        match draw.arguments {
            Some(arguments) => self.commands.draw_indirect(pipeline, indices, placed.buffer(arguments)),
            None => self.commands.draw_instances(pipeline, indices, draw.count, draw.instances.clone()),
        }
    }

    fn bind_set<'a>(
        &mut self,
        pipeline: &Pipeline,
        number: u32,
        entries: impl IntoIterator<Item = &'a (u32, Entry)>,
        placed: Placed,
    ) -> Result<()> {
        let entries = entries.into_iter();
        let mut descriptors = Vec::with_capacity(entries.size_hint().0);
        for (binding, entry) in entries {
            let descriptor = match entry {
                Entry::Uniforms(bytes) => {
                    self.staged.push(bytes.as_ptr().addr());
                    Descriptor::Uniforms(self.commands.stage(bytes)?)
                }
                Entry::Texture(resource) => Descriptor::Texture(placed.any(*resource)),
                Entry::Storage(resource) => Descriptor::Storage(placed.any(*resource)),
                Entry::Sampler => continue,
            };
            descriptors.push((*binding, descriptor));
        }
        self.commands.bind_set(pipeline, number, &descriptors)
    }
}

/// Each binding of set 0 that the first draw needs, or any that follows while the layout of that set stays.
fn shared_entries<'a>(draws: &'a [Draw], pipelines: &[Arc<Pipeline>]) -> Vec<&'a (u32, Entry)> {
    let viewing = std::iter::zip(draws, pipelines).filter_map(|(draw, pipeline)| Some((draw.sets.first()?, pipeline)));
    let sharing = viewing.filter(|(set, _)| !set.is_empty()).take_while(|(_, it)| it.shares_set(&pipelines[0], 0));
    let mut seen = 0_u32;
    let is_new = |(binding, _): &&(u32, Entry)| {
        let before = seen;
        seen |= 1 << binding;
        seen != before
    };
    sharing.flat_map(|(set, _)| set.iter()).filter(is_new).collect()
}
