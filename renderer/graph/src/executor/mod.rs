//! Runs graphs on a device.

mod pipelines;
mod record;
mod residency;

use std::sync::Arc;
use std::time::Instant;

use meniscus_gpu::{self as gpu, Capabilities, Commands, Device, Finished, Frames};

use self::pipelines::Pipelines;
use self::record::Recorder;
use self::residency::Residency;
use crate::error::Result;
use crate::graph::Graph;
use crate::outcome::{Download, Outcome, PassTime};
use crate::pass::Work;
use crate::plan::{Plan, PlanOptions};

/// Runs graphs, and keeps their pipelines and memory from one to the next. A graph like the last allocates nothing.
pub struct Executor {
    /// How graphs are planned.
    pub options: PlanOptions,
    /// Makes each pass wait for the one before, so that its timestamps measure it alone.
    pub isolate_passes: bool,
    /// Offers content only [portable](Capabilities::portable) features, so that it takes its plain alternatives.
    pub portable: bool,
    /// Each note is an outcome that still lacks what the GPU will add.
    frames: Frames<Outcome>,
    pipelines: Pipelines,
    residency: Residency,
    device: Arc<Device>,
}

impl Executor {
    /// An executor with every optimisation on.
    pub fn new(device: Arc<Device>) -> Result<Self> {
        Ok(Self {
            options: PlanOptions::default(),
            isolate_passes: false,
            portable: false,
            frames: Frames::new(&device)?,
            pipelines: Pipelines::default(),
            residency: Residency::default(),
            device,
        })
    }

    /// The device that it runs on.
    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }

    /// What that device can do.
    pub fn capabilities(&self) -> Capabilities {
        let all = self.device.adapter().capabilities();
        if self.portable { all.portable() } else { all }
    }

    /// Runs a graph to its end. Outcomes of earlier graphs that were still in flight are dropped.
    pub fn run(&mut self, graph: Graph) -> Result<Outcome> {
        self.submit(graph)?;
        Ok(self.drain()?.pop().expect("a graph was just submitted"))
    }

    /// Starts a graph. If too many are in flight, first waits for the oldest and returns its outcome.
    pub fn submit(&mut self, graph: Graph) -> Result<Option<Outcome>> {
        self.submit_then(graph, |_| Ok(()))
    }

    /// Like [`Self::submit`], with more commands after the last pass, such as those that present a picture.
    pub fn submit_then(
        &mut self,
        mut graph: Graph,
        finish: impl FnOnce(&mut Commands) -> gpu::Result<()>,
    ) -> Result<Option<Outcome>> {
        let oldest = self.frames.make_room()?;
        let started = Instant::now();
        let plan = graph.plan(self.options)?;
        let mut setup = self.residency.admit(&self.device, &graph, &plan)?;
        let setup_plan = setup.plan(PlanOptions::default())?;

        self.frames.submit(|commands| {
            let mut recorder = Recorder { commands, device: &self.device, pipelines: &mut self.pipelines };
            recorder.untimed(&setup, &setup_plan, &self.residency.resources(&setup, &setup_plan))?;
            recorder.timed(&graph, &plan, &self.residency.resources(&graph, &plan), self.isolate_passes)?;
            finish(commands)?;
            Ok(expected_outcome(&graph, &plan, started))
        })?;
        self.residency.submitted();
        self.pipelines.evict_unreachable();
        oldest.map(|finished| self.complete(finished)).transpose()
    }

    /// Waits for every graph in flight, and returns their outcomes in order.
    pub fn drain(&mut self) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        while let Some(finished) = self.frames.wait_oldest()? {
            outcomes.push(self.complete(finished)?);
        }
        Ok(outcomes)
    }

    fn complete(&self, finished: Finished<Outcome>) -> Result<Outcome> {
        self.device.validation().check()?;
        let mut outcome = finished.note;
        std::iter::zip(&mut outcome.passes, finished.spans).for_each(|(pass, span)| pass.span = span);
        std::iter::zip(&mut outcome.downloads, finished.downloads).for_each(|(download, bytes)| download.bytes = bytes);
        Ok(outcome)
    }
}

fn expected_outcome(graph: &Graph, plan: &Plan, started: Instant) -> Outcome {
    let downloads = graph.passes.iter().filter_map(|pass| match pass.work {
        Work::Download { source } => Some(Download { shape: graph.resources[source].shape, bytes: Vec::new() }),
        _ => None,
    });
    let running = plan.passes.iter().filter(|pass| !pass.culled);
    let used = || plan.resources.iter().filter(|resource| resource.lifetime.is_some());
    Outcome {
        stored_bytes: used().filter(|it| !it.transient).map(|it| it.shape.bytes()).sum(),
        buffer_bytes: used().filter(|it| !matches!(it.shape, gpu::Shape::Image(_))).map(|it| it.shape.bytes()).sum(),
        passes: running.map(|pass| PassTime { name: pass.name.clone(), span: None }).collect(),
        downloads: downloads.collect(),
        transient_bytes: plan.transient_bytes(),
        bytes_saved_by_aliasing: plan.bytes_saved_by_aliasing(),
        record_time: started.elapsed(),
    }
}
