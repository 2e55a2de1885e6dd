//! A frame as it ran: what it started from, the work of each pass, and each image after it.

use std::sync::Arc;

use meniscus_gpu::shader::{SlotKind, StorageUse};
use meniscus_gpu::{Format, ImageDesc, Part, Shader, Shape};

use crate::bindings::Bindings;
use crate::error::Result;
use crate::executor::Executor;
use crate::graph::Graph;
use crate::outcome::{Download, Ticket};
use crate::pass::Pass;
pub use crate::pass::{Draw, Entry, Groups, Set, Work};
use crate::plan::{Plan, PlanOptions};
use crate::resource::Origin;

/// All that it takes to run a frame again elsewhere, and to check the result.
#[non_exhaustive]
pub struct Recording {
    /// Every declared resource. Passes refer to them by index.
    pub resources: Vec<RecordedResource>,
    /// The passes that a result depends on, in order.
    pub passes: Vec<RecordedPass>,
}

/// A resource of a [`Recording`].
#[non_exhaustive]
pub struct RecordedResource {
    /// Its name, which others may share.
    pub name: Arc<str>,
    /// Its kind and size.
    pub shape: Shape,
    /// What it held before the frame, if it outlives frames and is used. The others start as zeros.
    pub initial: Option<Download>,
    /// The resource that it is a view of, and which part. Work names the view; `reads` and `writes` name the whole.
    pub part_of: Option<(usize, Part)>,
}

/// A pass of a [`Recording`].
#[non_exhaustive]
pub struct RecordedPass {
    /// Its name.
    pub name: Arc<str>,
    /// What it did.
    pub work: Work,
    /// The resources that it only read.
    pub reads: Vec<usize>,
    /// The resources that it wrote.
    pub writes: Vec<usize>,
    /// Each picture that it wrote, whole or a part, as it left it. Samples are reduced to their mean, or for depth to
    /// the first.
    pub images: Vec<(usize, Download)>,
}

impl Executor {
    /// Runs a graph, and reads back what it starts from and each image that a pass writes.
    pub fn record(&mut self, mut graph: Graph) -> Result<Recording> {
        let plan = graph.plan(PlanOptions::default())?;
        let declared = std::iter::zip(std::mem::take(&mut graph.passes), &plan.passes);
        graph.resources.iter_mut().for_each(|resource| resource.writers.clear());

        let mut starts = Vec::new();
        for (index, planned) in plan.resources.iter().enumerate() {
            let is_stored = matches!(graph.resources[index].origin, Origin::Stored(_));
            starts.push((is_stored && planned.lifetime.is_some()).then(|| graph.read_back(index)));
        }
        let (mut pending, mut renumbered) = (Vec::new(), Vec::new());
        for (pass, planned) in declared {
            let runs = !planned.culled && !matches!(pass.work, Work::Download { .. });
            if runs {
                graph.zero_targets_of(&pass);
            }
            renumbered.push(graph.passes.len());
            pending.extend(runs.then(|| graph.add_watched(pass)));
        }
        renumbered.push(graph.passes.len());
        graph.workloads.retain(|(pass, _)| !plan.passes[*pass].culled);
        graph.workloads.iter_mut().for_each(|(pass, _)| *pass = renumbered[*pass]);
        graph.pauses.iter_mut().for_each(|(pass, _)| *pass = renumbered[*pass]);

        let parts: Vec<_> = (0..plan.resources.len()).map(|index| graph.part_of(index)).collect();
        let mut outcome = self.run(graph)?;
        let resources =
            plan.resources.into_iter().zip(starts).zip(parts).map(|((planned, start), part_of)| RecordedResource {
                part_of,
                name: planned.name,
                shape: planned.shape,
                initial: start.map(|ticket| outcome.take(ticket)),
            });
        let resources = resources.collect();
        let passes = pending.into_iter().map(|(pass, tickets)| RecordedPass {
            images: tickets.into_iter().map(|(resource, ticket)| (resource, outcome.take(ticket))).collect(),
            ..pass
        });
        Ok(Recording { resources, passes: passes.collect() })
    }
}

fn is_picture(shape: Shape) -> bool {
    matches!(shape, Shape::Image(image) if image.is_picture())
}

impl Graph {
    /// At most how many bytes [`Executor::record`] would read back.
    pub fn recording_bytes(&self) -> u64 {
        let plan = Plan::new(&self.resources, &self.passes, PlanOptions::default());
        let stored = plan.resources.iter().filter(|resource| !resource.transient && resource.lifetime.is_some());
        let uses = plan.passes.iter().filter(|pass| !pass.culled).flat_map(|pass| &pass.uses);
        let written = uses.filter(|used| used.access.writes()).map(|used| &plan.resources[used.resource]);
        let is_flat = |shape| matches!(shape, Shape::Image(image) if image.depth.is_none());
        stored.chain(written.filter(|resource| is_flat(resource.shape))).map(|resource| resource.shape.bytes()).sum()
    }

    fn part_of(&self, resource: usize) -> Option<(usize, Part)> {
        if let Origin::Part { whole, part } = self.resources[resource].origin { Some((whole, part)) } else { None }
    }

    /// The view through which some work writes to a part of `whole`.
    fn written_part(&self, work: &Work, whole: usize) -> Option<usize> {
        let is_its = |view: &usize| self.part_of(*view).is_some_and(|(of, _)| of == whole);
        match work {
            Work::Render { color, depth, .. } => color.iter().chain(depth).map(|(view, _)| *view).find(is_its),
            Work::Dispatch { program, sets, .. } => {
                let slots = program.sets().iter().flatten().zip(sets.iter().flat_map(|set| set.iter()));
                let written = slots.filter_map(|(slot, (_, entry))| match (&slot.kind, entry) {
                    (SlotKind::StorageImage(usage), Entry::Storage(view)) if *usage != StorageUse::ReadOnly => {
                        Some(*view)
                    }
                    _ => None,
                });
                written.into_iter().find(is_its)
            }
            _ => None,
        }
    }

    /// Adds a pass again, followed by a download of each image that it writes.
    fn add_watched(&mut self, pass: Pass) -> (RecordedPass, Vec<(usize, Ticket)>) {
        let used = |writes| pass.uses.iter().filter(move |used| used.access.writes() == writes);
        let [reads, writes] = [false, true].map(|writes| Vec::from_iter(used(writes).map(|used| used.resource)));
        let (name, work) = (pass.name.clone(), pass.work.clone());
        self.add_pass(pass);

        let views = writes.iter().map(|&whole| self.written_part(&work, whole).unwrap_or(whole));
        let images: Vec<_> = views.filter(|&index| is_picture(self.resources[index].shape)).collect();
        let tickets = images.into_iter().map(|index| (index, self.read_back(index))).collect();
        (RecordedPass { name, work, reads, writes, images: Vec::new() }, tickets)
    }

    /// Otherwise what a pass leaves unwritten would show whatever last used the memory.
    fn zero_targets_of(&mut self, pass: &Pass) {
        for partly in pass.uses.iter().filter(|used| used.access.writes() && !used.replaces) {
            let resource = &self.resources[partly.resource];
            if resource.writers.is_empty() && matches!(resource.origin, Origin::Transient) {
                self.zero("zero", &mut [&mut self.latest(partly.resource, ())]);
            }
        }
    }

    /// Samples and parts cannot be downloaded as they are, so a pass first copies them to a plain image.
    fn read_back(&mut self, resource: usize) -> Ticket {
        let (whole, part) = self.part_of(resource).unzip();
        let source = self.latest(whole.unwrap_or(resource), ());
        let desc = match self.resources[resource].shape {
            Shape::Image(desc) if desc.samples > 1 || part.is_some() => desc,
            _ => return self.download(source),
        };
        let is_depth = desc.format == Format::Depth32Float;
        let (format, qualifier) = match desc.format {
            Format::Depth32Float | Format::R32Float => (Format::R32Float, "r32f"),
            Format::Rgba8 => (Format::Rgba8, "rgba8"),
            _ => (Format::Rgba32Float, "rgba32f"),
        };
        let mut flat = self.image("flattened", ImageDesc::new(desc.size(), format));
        let bindings = Bindings::new().value("count", if is_depth { 1 } else { desc.samples });
        let bindings = match part {
            Some(part) => bindings.read_part("source", source, part),
            None => bindings.read("source", source),
        };
        let shader = Shader::new("graph/flatten.comp").define("FORMAT", qualifier).flag("MSAA", desc.samples > 1);
        self.compute("flatten", &shader, &[&bindings.write("result", &mut flat)], desc.size());
        self.download(flat)
    }
}
