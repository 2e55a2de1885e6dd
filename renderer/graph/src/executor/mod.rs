//! Runs graphs on a device.

mod hosted;
mod outline;
mod pace;
mod pipelines;
mod record;
mod repertoire;
mod residency;

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use meniscus_gpu::{self as gpu, Access, Capabilities, Commands, Device, Finished, Frames, Routine};

use self::outline::Outline;
use self::pace::Pace;
use self::pipelines::Pipelines;
use self::record::Recorder;
use self::repertoire::{MOST_HOST_BYTES, Repertoire, Script};
use self::residency::Residency;
use crate::error::{Error, Misuse, Result};
use crate::graph::Graph;
use crate::ledger::{Ledger, Ledgers};
use crate::outcome::{Download, Outcome, PassTime};
use crate::pass::Work;
use crate::plan::{Plan, PlanOptions};

/// A tenth of the two seconds after which Windows resets a GPU.
const LONGEST_SUBMISSION: Duration = Duration::from_millis(200);

/// Runs graphs, and keeps their pipelines and memory from one to the next. A graph like the last allocates nothing.
pub struct Executor {
    /// How graphs are planned.
    pub options: PlanOptions,
    /// Makes each pass wait for the one before, so that its timestamps measure it alone.
    pub isolate_passes: bool,
    /// Offers content only [portable](Capabilities::portable) features, so that it takes its plain alternatives.
    pub portable: bool,
    /// Lets a graph that differs from a recent one only in its uniforms and uploads submit that one's commands again.
    pub reuse_commands: bool,
    /// A graph whose [`Workload`](crate::Workload)s may take longer is split into submissions of about this long.
    /// A software device has no watchdog, and starts with none.
    pub longest_submission: Option<Duration>,
    /// While this is raised, as by another thread, each graph fails and changes nothing.
    pub stop: Option<Arc<AtomicBool>>,
    pace: Pace,
    frames: Frames<Note>,
    repertoire: Repertoire,
    /// Outcomes that the caller has yet to be given, the oldest first.
    finished: VecDeque<Outcome>,
    ledgers: Ledgers,
    pipelines: Pipelines,
    residency: Residency,
    device: Arc<Device>,
}

/// What travels with a submission.
struct Note {
    /// It still lacks what the GPU will add. `None` if nobody wants it.
    outcome: Option<Outcome>,
    script: Option<Script>,
}

impl Executor {
    /// An executor with every optimisation on.
    pub fn new(device: Arc<Device>) -> Result<Self> {
        Ok(Self {
            options: PlanOptions::default(),
            isolate_passes: false,
            portable: false,
            reuse_commands: true,
            longest_submission: (!device.adapter().capabilities().software).then_some(LONGEST_SUBMISSION),
            stop: None,
            pace: Pace::new(device.adapter().kind),
            frames: Frames::new(&device)?,
            repertoire: Repertoire::default(),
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
        self.refuse_to_wait()?;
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

    /// Like [`Self::run`], and no other graph's outcome is lost.
    #[doc(hidden)]
    pub fn run_aside(&mut self, graph: Graph) -> Result<Outcome> {
        self.refuse_to_wait()?;
        self.start(graph, true, |_| Ok(()))?;
        self.wait()?;
        Ok(self.finished.pop_back().expect("a graph was just submitted"))
    }

    /// Waits for every graph in flight, and returns their outcomes in order.
    pub fn drain(&mut self) -> Result<Vec<Outcome>> {
        self.wait()?;
        Ok(self.finished.drain(..).collect())
    }

    /// Waits for every graph in flight, and frees all transient memory and kept commands. No outcome is lost.
    pub fn trim(&mut self) -> Result<()> {
        self.wait()?;
        self.repertoire = Repertoire::default();
        self.residency.trim();
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        while let Some(finished) = self.frames.wait_oldest()? {
            self.complete(finished)?;
        }
        Ok(())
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
        if self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return Err(Error::Stopped);
        }
        let started = Instant::now();
        graph.mistake.take().map_or(Ok(()), Err)?;
        self.ledgers.check(&graph.claims)?;
        let outline = (self.reuse_commands && !self.frames.is_hosted() && self.split_time(&graph).is_none())
            .then(|| Outline::new(&graph, &self.residency, self.options, self.isolate_passes));
        let outline = outline.filter(|outline| outline.host_bytes <= MOST_HOST_BYTES);
        let note = |outcome: Outcome, script| Note {
            outcome: is_wanted.then(|| Outcome { graph: graph.id, record_time: started.elapsed(), ..outcome }),
            script,
        };

        let known = outline.as_ref().and_then(|outline| Some((self.repertoire.take(&outline.key)?, outline)));
        if let Some(((script, mut routine), outline)) = known {
            routine.restage(script.staged.iter().map(|&number| outline.payloads[number]))?;
            self.residency.revisit(&script.holdings);
            self.submit_routine(script, routine, finish, note)?;
            self.tidy();
        } else {
            self.tidy();
            self.plan_and_submit(&graph, outline, finish, note)?;
        }
        self.residency.submitted(&graph);
        self.ledgers.commit(graph.claims);
        Ok(())
    }

    fn plan_and_submit(
        &mut self,
        graph: &Graph,
        outline: Option<Outline>,
        finish: impl FnOnce(&mut Commands) -> gpu::Result<()>,
        note: impl FnOnce(Outcome, Option<Script>) -> Note,
    ) -> Result<()> {
        let plan = Plan::new(&graph.resources, &graph.passes, self.options);
        self.residency.evict_superseded(&plan);
        self.repertoire.forget_stale(&self.residency);
        let mut admitted = self.residency.admit(&self.device, graph, &plan);
        if let Err(gpu::Error::OutOfMemory(_)) = admitted {
            self.trim()?;
            admitted = self.residency.admit(&self.device, graph, &plan);
        }
        let mut setup = admitted.map_err(|error| impossible_image(&self.device, &plan).unwrap_or(error.into()))?;
        let (setup_plan, outcome) = (setup.plan(PlanOptions::default())?, expected_outcome(graph, &plan));

        let (mut staged, split_time) = (Vec::new(), self.split_time(graph));
        if split_time.is_some() {
            // Once a part has run, a pipeline that fails would leave the graph half done.
            let running = std::iter::zip(&graph.passes, &plan.passes).filter(|(_, planned)| !planned.culled);
            for (program, state) in running.flat_map(|(pass, _)| graph.pipelines_of(&pass.work)) {
                self.pipelines.get(&self.device, &program, state)?;
            }
        }
        let mut record = |commands: &mut Commands| {
            let (pipelines, pace) = (&mut self.pipelines, split_time.map(|time| (&mut self.pace, time)));
            let mut recorder = Recorder { commands, device: &self.device, pipelines, staged: Vec::new(), pace };
            recorder.untimed(&setup, &setup_plan, &self.residency.resources(&setup, &setup_plan)?)?;
            recorder.timed(graph, &plan, &self.residency.resources(graph, &plan)?, self.isolate_passes)?;
            staged = recorder.staged;
            Ok(())
        };
        // Commands that fill new resources must not run twice.
        let Some(outline) = outline.filter(|_| setup.passes.is_empty()) else {
            return Ok(self
                .frames
                .submit(|commands| record(commands).and_then(|()| finish(commands)).map(|()| note(outcome, None)))?);
        };
        let routine = Routine::record(&self.device, self.repertoire.spare(), record)?;
        let script = Script::new(graph, outline, &staged, outcome, self.residency.holdings(graph));
        self.submit_routine(script, routine, finish, note)
    }

    /// The time for each part of a graph, if it must be split.
    fn split_time(&self, graph: &Graph) -> Option<Duration> {
        let in_parts = graph.workloads.iter().map(|(_, workload)| workload.operations);
        let operations: f64 = in_parts.chain(graph.pauses.iter().map(|(_, operations)| *operations)).sum();
        self.longest_submission.filter(|&time| !self.frames.is_hosted() && operations > self.pace.operations_in(time))
    }

    fn submit_routine(
        &mut self,
        script: Script,
        routine: Routine,
        finish: impl FnOnce(&mut Commands) -> gpu::Result<()>,
        note: impl FnOnce(Outcome, Option<Script>) -> Note,
    ) -> Result<()> {
        let record =
            |commands: &mut Commands| finish(commands).map(|()| note(script.outcome.duplicate(), Some(script)));
        Ok(self.frames.submit_after(Some(routine), record)?)
    }

    /// Frees what no graph can use any more. It comes once for each graph, and before any memory is asked for.
    fn tidy(&mut self) {
        self.residency.turn_over();
        self.repertoire.forget_stale(&self.residency);
        self.pipelines.evict_unreachable();
    }

    fn complete(&mut self, finished: Finished<Note>) -> Result<()> {
        self.device.validation().check()?;
        let kept =
            finished.note.script.zip(finished.routine).filter(|(script, _)| self.residency.has(&script.holdings));
        kept.into_iter().for_each(|(script, routine)| self.repertoire.put(script, routine));
        let Some(mut outcome) = finished.note.outcome else { return Ok(()) };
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

fn expected_outcome(graph: &Graph, plan: &Plan) -> Outcome {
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
        record_time: Duration::ZERO,
    }
}
