//! The one order in which all the steps of all simulations are taken.
//!
//! Each tick has two phases. In the first, the simulations that lead take the steps that begin with the tick. In the
//! second, the others take those that end with it.

#![allow(missing_docs, reason = "only the player uses it")]

use meniscus_gpu::Capabilities;
use meniscus_graph::Graph;

use super::simulation::{Pace, Simulation, Step};
use super::world::World;
use crate::interface::Interface;
use crate::{Problem, Result};

/// A first run always starts from zero, so later times would take too long to reach.
const MAX_TIME: f64 = 3600.0;
/// A later phase would not fit its number.
const MAX_WINDOW_END: f64 = 1e7;

/// The world after every step of the phases before `phase`.
#[derive(Clone)]
pub struct Moment {
    pub phase: u32,
    pub world: World,
    /// Whether the user had a hand in it.
    pub is_steered: bool,
    /// Steps were left out, so it is right only from this phase on.
    pub right_from: u32,
}

/// The simulations of a scene, and the world that they start from.
pub struct Lockstep {
    simulations: Vec<Box<dyn Simulation>>,
    first: World,
}

impl Lockstep {
    pub fn new(simulations: Vec<Box<dyn Simulation>>, first: World) -> Self {
        Self { simulations, first }
    }

    pub fn is_empty(&self) -> bool {
        self.simulations.is_empty()
    }

    pub fn first(&self) -> &World {
        &self.first
    }

    /// The phase after the last step that a frame at `time` needs.
    pub fn phase_at(&self, time: f64) -> Result<u32> {
        for simulation in &self.simulations {
            let (end, limit) = simulation.window(time).map_or((time, MAX_TIME), |it| (it.end, MAX_WINDOW_END));
            if end > limit {
                let name = simulation.name();
                return Err(Problem::new(format!("{name} can be shown up to {limit} s. Choose an earlier time")));
            }
        }
        let ends = self.simulations.iter().map(|it| it.pace().phase_at(it.window(time).map_or(time, |it| it.end)));
        Ok(ends.max().unwrap_or(0))
    }

    /// A frame at `time` depends on no step before this phase.
    pub fn earliest_for(&self, time: f64) -> u32 {
        let starts =
            self.simulations.iter().map(|it| it.window(time).map_or(0, |window| it.pace().phase_at(window.start)));
        starts.min().unwrap_or(0)
    }

    pub fn only_decorates(&self) -> bool {
        self.simulations.iter().all(|simulation| simulation.window(0.0).is_some())
    }

    pub fn prepare(&self, device: Capabilities) -> Result<()> {
        self.simulations.iter().try_for_each(|simulation| simulation.prepare(device))
    }

    pub fn start(&self, graph: &mut Graph) -> Result<Moment> {
        self.start_at(graph, 0)
    }

    /// Leaves out the steps before a phase.
    pub fn start_at(&self, graph: &mut Graph, phase: u32) -> Result<Moment> {
        self.prepare(graph.capabilities())?;
        self.simulations.iter().try_for_each(|simulation| simulation.start(graph, &self.first))?;
        self.simulations.iter().filter(|_| phase == 0).for_each(|simulation| simulation.lead_in(graph));
        Ok(Moment { phase, world: self.first.clone(), is_steered: false, right_from: 0 })
    }

    /// Steps towards the phase `target`, until `graph` holds the work of `submissions`.
    pub fn advance(&self, moment: &mut Moment, graph: &mut Graph, target: u32, submissions: u32) -> Result<()> {
        let paces = Vec::from_iter(self.simulations.iter().map(|simulation| simulation.pace()));
        let room = paces.iter().map(|pace| pace.phases().saturating_mul(pace.most_at_once.max(1))).min().unwrap_or(0);
        // A report must be heard before the next step of any simulation.
        let shortest = paces.iter().map(|pace| pace.phases()).min().filter(|_| !self.first.reports().is_empty());
        let end = target.min(moment.phase.saturating_add(shortest.unwrap_or(room.saturating_mul(submissions))));
        for phase in moment.phase..end {
            for (simulation, pace) in std::iter::zip(&self.simulations, &paces) {
                let number = phase / pace.phases();
                if pace.phase_of(number) == phase {
                    let time = f64::from(number) * pace.seconds();
                    simulation.step(Step { graph, world: &mut moment.world, number, time })?;
                    moment.is_steered |= simulation.is_steered();
                }
            }
            moment.phase = phase + 1;
        }
        Ok(())
    }

    /// The world as a frame at `time` shows it.
    pub fn shown(&self, moment: &Moment, time: f64) -> World {
        let mut world = moment.world.clone();
        self.simulations.iter().for_each(|simulation| simulation.show(&mut world, time));
        world
    }

    pub fn interact(&mut self, user: &mut dyn Interface) {
        self.simulations.iter_mut().for_each(|simulation| simulation.interact(user));
    }
}

impl Pace {
    fn phases(self) -> u32 {
        2 * self.ticks.max(1)
    }

    fn phase_at(self, time: f64) -> u32 {
        self.steps_for(time).checked_sub(1).map_or(0, |last| self.phase_of(last) + 1)
    }

    fn phase_of(self, step: u32) -> u32 {
        step * self.phases() + if self.leads { 0 } else { self.phases() - 1 }
    }
}
