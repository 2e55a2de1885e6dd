//! The scene's one clock. Where its simulations have got to is kept by the executor, beside their buffers, and
//! changes only when a graph is submitted.

mod checkpoints;
mod saved;

use std::ops::RangeInclusive;
use std::sync::Arc;

use meniscus_gpu::Shaders;
use meniscus_graph::{Executor, Graph, Ledger};
use meniscus_pack::Problem;
use meniscus_pack::clock::{Lockstep, Moment, World};

use self::checkpoints::{Checkpoint, Checkpoints};

/// A graph that may follow others still to be submitted repeats their steps, so it has room for this many's.
const MOST_GRAPHS_AHEAD: u32 = 8;

pub struct Clock {
    pub lockstep: Lockstep,
    /// From this time on, all sets out from the first moment that is shown. Each edit would otherwise repeat the
    /// whole past.
    pub skips_from: f64,
    shaders: Arc<Shaders>,
    now: Ledger<Moment>,
    checkpoints: Ledger<Checkpoints>,
    /// The memory that checkpoints may take, in bytes.
    budget: u64,
}

pub enum Stop {
    Input(Problem),
    Graph(meniscus_graph::Error),
}

impl Clock {
    pub fn new(lockstep: Lockstep, shaders: Arc<Shaders>, budget: u64) -> Self {
        let (now, checkpoints) = (Ledger::new("the scene's simulations"), Ledger::new("the scene's checkpoints"));
        Self { lockstep, skips_from: f64::INFINITY, shaders, now, checkpoints, budget }
    }

    /// A graph with the last steps up to `time`, and the world that a frame shows after them. Any steps before those
    /// are submitted here.
    pub fn advance(&self, executor: &mut Executor, time: f64) -> Result<(Graph, World), Stop> {
        if self.lockstep.is_empty() {
            return Ok((self.graph(executor), self.lockstep.first().clone()));
        }
        let (earliest, target) = (self.lockstep.earliest_for(time), self.lockstep.phase_at(time)?);
        loop {
            self.keep_checkpoint(executor)?;
            let mut graph = self.graph(executor);
            let room = if self.now.is_pending() { MOST_GRAPHS_AHEAD } else { 1 };
            let (mut moment, is_restored) =
                self.set_out(executor, &mut graph, earliest..=target, time >= self.skips_from)?;
            if is_restored || moment.phase < target {
                self.lockstep.advance(&mut moment, &mut graph, target, room)?;
                graph.commit(&self.now, moment.clone());
            }
            if moment.phase == target {
                return Ok((graph, self.lockstep.shown(&moment, time)));
            }
            executor.submit_aside(graph)?;
        }
    }

    /// Like [`Self::advance`], with no device: the earlier steps are declared and dropped.
    pub fn rehearse(&self, new_graph: impl Fn() -> Graph, time: f64) -> Result<(Graph, World), Problem> {
        let (mut graph, target) = (new_graph(), self.lockstep.phase_at(time)?);
        let mut moment = self.lockstep.start_at(&mut graph, self.lockstep.earliest_for(time))?;
        loop {
            self.lockstep.advance(&mut moment, &mut graph, target, 1)?;
            if moment.phase == target {
                return Ok((graph, self.lockstep.shown(&moment, time)));
            }
            graph = new_graph();
        }
    }

    /// The nearest moment to set out from for the last of the `phases` that matter, and whether `graph` has been given
    /// passes that restore it.
    fn set_out(
        &self,
        executor: &mut Executor,
        graph: &mut Graph,
        phases: RangeInclusive<u32>,
        may_skip: bool,
    ) -> Result<(Moment, bool), Stop> {
        let (checkpoints, (earliest, target)) = (executor.committed(&self.checkpoints), phases.clone().into_inner());
        let checkpoint =
            checkpoints.as_ref().and_then(|all| all.latest_until(target)).filter(|it| it.phase() >= earliest);
        // Playing on keeps what the user has done, even past a checkpoint.
        let is_nearest = |now: &Arc<Moment>| {
            phases.contains(&now.phase)
                && now.right_from <= target
                && (now.is_steered || checkpoint.is_none_or(|it| it.phase() <= now.phase))
        };
        Ok(match (executor.committed(&self.now).filter(is_nearest), checkpoint) {
            // This graph must be right whether or not the earlier one is ever submitted.
            (Some(now), _) if self.now.is_pending() => {
                let mut aside = self.graph(executor);
                let copy = Checkpoint::take(&mut aside, &self.heard(executor, &now)?);
                executor.submit_aside(aside)?;
                (copy.restore(graph), true)
            }
            (Some(now), _) => {
                graph.rely_on(&self.now, now.clone());
                (if now.phase < target { self.heard(executor, &now)? } else { Moment::clone(&now) }, false)
            }
            (None, Some(checkpoint)) => (checkpoint.restore(graph), true),
            (None, None) => {
                let earliest = if may_skip { target } else { earliest };
                let right_from = if earliest > 0 { target } else { 0 };
                (Moment { right_from, ..self.lockstep.start_at(graph, earliest)? }, true)
            }
        })
    }

    /// The moment that the GPU is at, with its states' reports. If there are any, this waits for the GPU.
    fn heard(&self, executor: &mut Executor, now: &Moment) -> meniscus_graph::Result<Moment> {
        let (mut moment, reports) = (now.clone(), now.world.reports());
        if !reports.is_empty() {
            let mut graph = self.graph(executor);
            let handles = Vec::from_iter(reports.iter().map(|(_, buffer)| graph.persistent(buffer)));
            let tickets = Vec::from_iter(handles.into_iter().map(|handle| graph.download(handle)));
            let mut outcome = executor.run_aside(graph)?;
            for ((state, _), ticket) in std::iter::zip(reports, tickets) {
                moment.world.hear(state, &outcome.take(ticket).bytes);
            }
        }
        Ok(moment)
    }

    /// It has a submission of its own, so that frames' timings and kits have no part of it.
    fn keep_checkpoint(&self, executor: &mut Executor) -> meniscus_graph::Result<()> {
        let Some(now) = executor.committed(&self.now) else { return Ok(()) };
        let earlier = executor.committed(&self.checkpoints).unwrap_or_default();
        if !earlier.wants(&now, self.budget) {
            return Ok(());
        }
        let mut graph = self.graph(executor);
        let checkpoint = Checkpoint::take(&mut graph, &self.heard(executor, &now)?);
        graph.commit(&self.checkpoints, earlier.with(checkpoint, self.budget));
        executor.submit_aside(graph)
    }

    fn graph(&self, executor: &Executor) -> Graph {
        Graph::new(&self.shaders, executor.capabilities())
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Input(problem)
    }
}

impl From<meniscus_graph::Error> for Stop {
    fn from(error: meniscus_graph::Error) -> Self {
        Self::Graph(error)
    }
}
