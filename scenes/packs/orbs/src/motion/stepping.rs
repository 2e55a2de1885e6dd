//! A swarm on the scene's clock.

use glam::UVec2;
use meniscus_compute::orbs::motion::STEP;
use meniscus_compute::orbs::{Group, Look};
use meniscus_gpu::Shape;
use meniscus_graph::{Graph, Persistent};
use meniscus_pack::clock::{Key, Pace, Simulation, State, Step, TICK, World, decode, encode};
use meniscus_pack::{Interface, Loader, Result};

use super::Swarm;
use super::attractor::{Attractor, Detours};
use super::splashes::Splashes;
use crate::workload;

/// One submission holds at most this many steps, and at most this many steps times orbs.
const MAX_STEPS_AT_ONCE: u32 = 32;
const MAX_ORB_STEPS_AT_ONCE: u32 = 2_000_000;
/// What a step takes, as a workload counts it.
const OPERATIONS_PER_ORB: f64 = 5000.0;

struct Stepping {
    swarm: Swarm,
    state: Key<SwarmState>,
    splashes: Option<Splashes>,
    look: Look,
    allow_slow: bool,
}

#[derive(Clone)]
struct SwarmState {
    buffers: [Persistent<Shape>; 3],
    /// Of each attractor.
    detours: Vec<Detours>,
}

impl Swarm {
    pub fn join(&self, loader: &mut Loader, world: &mut World, look: Look, allow_slow: bool) -> Box<dyn Simulation> {
        let buffers = self.simulation.lasting().map(Persistent::erased);
        let state = world.add(SwarmState { buffers, detours: vec![Detours::new(); self.attractors.len()] });
        let splashes = self.settings.ripples.then(|| Splashes::new(&self.survey, self.origin, loader, world)).flatten();
        Box::new(Stepping { swarm: self.clone(), state, splashes, look, allow_slow })
    }
}

impl Simulation for Stepping {
    fn name(&self) -> &str {
        "moving orbs"
    }

    fn pace(&self) -> Pace {
        let mut pace = Pace::new((STEP / TICK).round() as u32);
        pace.most_at_once = (MAX_ORB_STEPS_AT_ONCE / self.swarm.survey.count).clamp(1, MAX_STEPS_AT_ONCE);
        pace
    }

    fn start(&self, graph: &mut Graph, world: &World) -> Result<()> {
        let Swarm { simulation, survey, .. } = &self.swarm;
        let mut group = Group::new(simulation.spheres(graph), *survey);
        group.look = self.look;
        // A step does for each orb about what a picture does for each pixel.
        workload::check(&group, UVec2::new(survey.count, 1), graph, self.allow_slow)?;
        simulation.reset(graph);
        self.splashes.iter().for_each(|splashes| splashes.reset(graph, world));
        Ok(())
    }

    fn step(&self, step: Step) -> Result<()> {
        let Swarm { simulation, survey, origin, .. } = &self.swarm;
        simulation.step(step.graph, &self.swarm.forces(&mut step.world.get_mut(self.state).detours, step.time));
        step.graph.may_pause(OPERATIONS_PER_ORB * f64::from(survey.count));
        if let Some(splashes) = &self.splashes {
            splashes.follow(step, simulation, survey.count, *origin);
        }
        Ok(())
    }

    fn interact(&mut self, user: &mut dyn Interface) {
        self.swarm.attractors.iter_mut().for_each(|attractor| attractor.interact(user, self.swarm.origin));
    }

    fn is_steered(&self) -> bool {
        self.swarm.attractors.iter().any(Attractor::is_held)
    }
}

impl State for SwarmState {
    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        self.buffers.to_vec()
    }

    fn bytes(&self) -> u64 {
        self.detours.iter().map(|detours| (detours.len() * size_of::<glam::DVec3>()) as u64).sum()
    }

    fn save(&self) -> Option<Vec<u8>> {
        encode(&self.detours)
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        decode(saved).map(|detours| self.detours = detours)
    }
}
