//! A frame as it ran: what it started from, the work of each pass, and each image after it.

use std::sync::Arc;

use meniscus_gpu::{Format, ImageDesc, Shader, Shape};

use crate::bindings::Bindings;
use crate::error::Result;
use crate::executor::Executor;
use crate::graph::{Graph, Origin};
use crate::outcome::{Download, Ticket};
use crate::pass::Pass;
pub use crate::pass::{Draw, Entry, Groups, Set, Work};
use crate::plan::{Plan, PlanOptions};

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
    /// Each two-dimensional image that it wrote, as it left it. Samples are reduced to their mean, or for depth to the first.
    pub images: Vec<(usize, Download)>,
}

impl Executor {
    /// Runs a graph, and reads back what it starts from and each image that a pass writes.
    pub fn record(&mut self, mut graph: Graph) -> Result<Recording> {
        let plan = graph.plan(PlanOptions::default())?;
        let declared = std::iter::zip(std::mem::take(&mut graph.passes), &plan.passes);
        let running = declared.filter(|(pass, planned)| !planned.culled && !matches!(pass.work, Work::Download { .. }));
        graph.resources.iter_mut().for_each(|resource| resource.writers.clear());

        let mut starts = Vec::new();
        for (index, planned) in plan.resources.iter().enumerate() {
            let is_stored = matches!(graph.resources[index].origin, Origin::Stored(_));
            starts.push((is_stored && planned.lifetime.is_some()).then(|| graph.read_back(index)));
        }
        let pending: Vec<_> = running.map(|(pass, _)| graph.add_watched(pass)).collect();

        let mut outcome = self.run(graph)?;
        let resources = std::iter::zip(plan.resources, starts).map(|(planned, start)| RecordedResource {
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
    matches!(shape, Shape::Image(image) if image.depth.is_none())
}

impl Graph {
    /// At most how many bytes [`Executor::record`] would read back.
    pub fn recording_bytes(&self) -> u64 {
        let plan = Plan::new(&self.resources, &self.passes, PlanOptions::default());
        let stored = plan.resources.iter().filter(|resource| !resource.transient && resource.lifetime.is_some());
        let uses = plan.passes.iter().filter(|pass| !pass.culled).flat_map(|pass| &pass.uses);
        let written = uses.filter(|used| used.access.writes()).map(|used| &plan.resources[used.resource]);
        stored.chain(written.filter(|resource| is_picture(resource.shape))).map(|resource| resource.shape.bytes()).sum()
    }

    /// Adds a pass again, followed by a download of each image that it writes.
    fn add_watched(&mut self, pass: Pass) -> (RecordedPass, Vec<(usize, Ticket)>) {
        let used = |writes| pass.uses.iter().filter(move |used| used.access.writes() == writes);
        // Otherwise what a pass leaves unwritten would show whatever last used the memory.
        for partly in used(true).filter(|used| !used.replaces) {
            let resource = &self.resources[partly.resource];
            if resource.writers.is_empty() && matches!(resource.origin, Origin::Transient) {
                self.zero("zero", &mut [&mut self.latest(partly.resource, ())]);
            }
        }
        let [reads, writes] = [false, true].map(|writes| Vec::from_iter(used(writes).map(|used| used.resource)));
        let (name, work) = (pass.name.clone(), pass.work.clone());
        self.add_pass(pass);

        let images: Vec<_> = writes.iter().copied().filter(|&index| is_picture(self.resources[index].shape)).collect();
        let tickets = images.into_iter().map(|index| (index, self.read_back(index))).collect();
        (RecordedPass { name, work, reads, writes, images: Vec::new() }, tickets)
    }

    fn read_back(&mut self, resource: usize) -> Ticket {
        let source = self.latest(resource, ());
        let desc = match self.resources[resource].shape {
            Shape::Image(desc) if desc.samples > 1 => desc,
            _ => return self.download(source),
        };
        let is_depth = desc.format == Format::Depth32Float;
        let (format, count) = if is_depth { (Format::R32Float, 1) } else { (Format::Rgba32Float, desc.samples) };
        let mut flat = self.image("flattened", ImageDesc::new(desc.size(), format));
        let bindings = Bindings::new().value("count", count).read("source", source).write("result", &mut flat);
        self.compute("flatten", &Shader::new("graph/flatten.comp").flag("DEPTH", is_depth), &[&bindings], desc.size());
        self.download(flat)
    }
}
