//! Runs graphs on a device.

mod pipelines;
mod record;
mod residency;

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use meniscus_gpu::{self as gpu, Access, Capabilities, Commands, Device, Finished, Frames};

use self::pipelines::Pipelines;
use self::record::Recorder;
use self::residency::Residency;
use crate::error::{Error, Misuse, Result};
use crate::graph::Graph;
use crate::ledger::{Ledger, Ledgers};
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
    /// Each note is an outcome that still lacks what the GPU will add, unless nobody wants it.
    frames: Frames<Option<Outcome>>,
    /// Outcomes that the caller has yet to be given, the oldest first.
    finished: VecDeque<Outcome>,
    ledgers: Ledgers,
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
            finished: VecDeque::new(),
            ledgers: Ledgers::default(),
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
        graph: Graph,
        finish: impl FnOnce(&mut Commands) -> gpu::Result<()>,
    ) -> Result<Option<Outcome>> {
        self.start(graph, true, finish)?;
        Ok(self.finished.pop_front())
    }

    /// Starts a graph whose outcome nobody wants, such as steps between two frames. No other graph's outcome is lost.
    pub fn submit_aside(&mut self, graph: Graph) -> Result<()> {
        self.start(graph, false, |_| Ok(()))
    }

    /// Waits for every graph in flight, and returns their outcomes in order.
    pub fn drain(&mut self) -> Result<Vec<Outcome>> {
        while let Some(finished) = self.frames.wait_oldest()? {
            self.complete(finished)?;
        }
        Ok(self.finished.drain(..).collect())
    }

    /// The value that the graphs submitted here last gave a ledger.
    pub fn committed<T: Any + Send + Sync>(&self, ledger: &Ledger<T>) -> Option<Arc<T>> {
        self.ledgers.get(ledger)
    }

    fn start(
        &mut self,
        mut graph: Graph,
        is_wanted: bool,
        finish: impl FnOnce(&mut Commands) -> gpu::Result<()>,
    ) -> Result<()> {
        self.frames.make_room()?.map_or(Ok(()), |oldest| self.complete(oldest))?;
        let started = Instant::now();
        let plan = graph.plan(self.options)?;
        self.ledgers.check(&graph.claims)?;
        let admitted = self.residency.admit(&self.device, &graph, &plan);
        let mut setup = admitted.map_err(|error| impossible_image(&self.device, &plan).unwrap_or(error.into()))?;
        let setup_plan = setup.plan(PlanOptions::default())?;

        self.frames.submit(|commands| {
            let mut recorder = Recorder { commands, device: &self.device, pipelines: &mut self.pipelines };
            recorder.untimed(&setup, &setup_plan, &self.residency.resources(&setup, &setup_plan)?)?;
            recorder.timed(&graph, &plan, &self.residency.resources(&graph, &plan)?, self.isolate_passes)?;
            finish(commands)?;
            Ok(is_wanted.then(|| expected_outcome(&graph, &plan, started)))
        })?;
        self.residency.submitted(&graph);
        self.ledgers.commit(graph.claims);
        self.pipelines.evict_unreachable();
        Ok(())
    }

    fn complete(&mut self, finished: Finished<Option<Outcome>>) -> Result<()> {
        self.device.validation().check()?;
        let Some(mut outcome) = finished.note else { return Ok(()) };
        std::iter::zip(&mut outcome.passes, finished.spans).for_each(|(pass, span)| pass.span = span);
        std::iter::zip(&mut outcome.downloads, finished.downloads).for_each(|(download, bytes)| download.bytes = bytes);
        self.finished.push_back(outcome);
        Ok(())
    }
}

/// The first pass to ask of an image what the device cannot give.
fn impossible_image(device: &Device, plan: &Plan) -> Option<Error> {
    let mut usage = vec![Access::empty(); plan.resources.len()];
    let running = plan.passes.iter().filter(|pass| !pass.culled);
    running.flat_map(|pass| pass.uses.iter().map(move |used| (pass, used))).find_map(|(pass, used)| {
        let resource = &plan.resources[used.resource];
        let gpu::Shape::Image(desc) = resource.shape else { return None };
        usage[used.resource] |= used.access;
        let reason = gpu::Image::flaw(device, desc, usage[used.resource])?;
        let misuse = Misuse::Image { resource: resource.name.to_string(), reason };
        Some(Error::Misuse { pass: pass.name.to_string(), misuse })
    })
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
        graph: graph.id,
        downloads: downloads.collect(),
        transient_bytes: plan.transient_bytes(),
        bytes_saved_by_aliasing: plan.bytes_saved_by_aliasing(),
        record_time: started.elapsed(),
    }
}
