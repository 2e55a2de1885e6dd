//! A liquid on the scene's clock.

use std::sync::{Arc, OnceLock};

use glam::DAffine3;
use meniscus_gpu::{Capabilities, Shape};
use meniscus_graph::{Graph, Persistent};
use meniscus_pack::clock::{Key, Pace, Simulation, State, Step, World, decode, encode};
use meniscus_pack::{At, Interface, Loader, Pushes, Result, Solid};

use crate::bending::{Bending, Detours};
use crate::design::Design;
use crate::lake::Lake;
use crate::model::Model;
use crate::solids::bounds_of;
use crate::solver::{Bodies, Surroundings};
use crate::space::{STEP, pace};

/// A splash's fastest liquid, over the speed of a free fall through all the room that it has.
const SPLASH: f64 = 1.3;
/// One submission holds at most this many steps, and at most this many steps times particles.
const MAX_STEPS_AT_ONCE: u32 = 4;
const MAX_PARTICLE_STEPS_AT_ONCE: u32 = 2_000_000;

/// Its spacing may depend on the device, so a model is made when that is first known.
pub type Modelled = Arc<OnceLock<Model>>;

pub struct Stepping {
    design: Arc<Design>,
    /// Of its table.
    number: usize,
    model: Modelled,
    bending: Bending,
    state: Key<LiquidState>,
    pushes: Option<Key<Pushes>>,
    lake: Option<Lake>,
    first: World,
}

#[derive(Clone)]
struct LiquidState {
    model: Modelled,
    /// Of the moving solids, when the last step ended. It is empty before the first.
    placements: Vec<DAffine3>,
    /// Of each attractor.
    detours: Vec<Detours>,
}

impl Stepping {
    pub fn join(design: Arc<Design>, number: usize, model: Modelled, loader: &mut Loader, world: &mut World) -> Self {
        let detours = vec![Detours::new(); design.attractors.len()];
        let state = world.add(LiquidState { model: model.clone(), placements: Vec::new(), detours });
        let bending = Bending::new(&design.attractors, design.bounds);
        let pivot = |instance| bounds_of(design.solids.iter().filter(|solid| solid.instance == instance)).center();
        let bodies = Vec::from_iter(design.bodies.iter().map(|&instance| (instance, pivot(instance))));
        let pushes = (!bodies.is_empty()).then(|| world.add(Pushes::new(bodies)));
        let lake = design.settings.joins_water.then(|| Lake::under(design.bounds, loader, world)).flatten();
        Self { design, number, model, bending, state, pushes, lake, first: world.clone() }
    }

    fn model(&self) -> &Model {
        self.model.get().expect("the clock has prepared it")
    }

    fn bodies(&self, world: &World) -> Option<Bodies> {
        let (Model { space, solids, .. }, design) = (self.model(), &self.design);
        self.pushes.map(|pushes| Bodies {
            count: design.bodies.len() as u32,
            bindings: (solids.hulls.clone())
                .value("gravity", design.gravity() / space.cell())
                .value("density", design.settings.density)
                .value("step_length", STEP),
            pushes: world.get(pushes).buffer.clone(),
        })
    }

    fn make_model(&self, device: Capabilities) -> Result<Model> {
        let spacing = self.design.spacing(device);
        self.design.check_size(spacing, Some(device))?;
        Model::new(&self.design, spacing, |solid: &Solid| {
            let mut solid = solid.clone();
            solid.draw.transform = self.first.placement(solid.instance).unwrap_or_default() * solid.draw.transform;
            solid
        })
    }
}

impl Simulation for Stepping {
    fn name(&self) -> &str {
        "simulated liquids"
    }

    fn pace(&self) -> Pace {
        let (mut pace, particles) = (pace(), self.model.get().map_or(1, |it| it.solver.pool.size));
        pace.most_at_once = (MAX_PARTICLE_STEPS_AT_ONCE / particles).clamp(1, MAX_STEPS_AT_ONCE);
        pace
    }

    fn prepare(&self, device: Capabilities) -> Result<()> {
        if self.model.get().is_none() {
            let model = self.make_model(device).at(self.number).at("liquid")?;
            self.model.get_or_init(|| model);
        }
        Ok(())
    }

    fn start(&self, graph: &mut Graph, world: &World) -> Result<()> {
        let Model { solver, seeds, .. } = self.model();
        solver.reset(graph, seeds);
        if let Some(mut pushes) = self.pushes.map(|pushes| graph.persistent(&world.get(pushes).buffer)) {
            graph.zero("liquid.seed", &mut [&mut pushes]);
        }
        self.lake.iter().for_each(|lake| lake.reset(graph, world));
        Ok(())
    }

    fn step(&self, Step { graph, world, number, time, .. }: Step) -> Result<()> {
        let (Model { space, solver, solids, taps, .. }, design) = (self.model(), &self.design);
        let placements = solids.placements(world);
        let state = world.get_mut(self.state);
        let earlier = std::mem::replace(&mut state.placements, placements);
        let earlier = if number == 0 { solids.placements(&self.first) } else { earlier };
        let (courses, solid_speed) = solids.courses(&earlier, &state.placements);
        let forces = self.bending.forces(graph, design.gravity(), &mut state.detours, time, space);

        let driven = solid_speed.max(taps.fastest(time)).max(forces.speed);
        let fall = 2.0 * design.gravity().abs().dot(design.bounds.size());
        let surroundings = Surroundings {
            bindings: solids.bindings().and(&taps.bindings(graph, time)).and(&forces.bindings),
            courses,
            births: taps.births(time),
            bodies: self.bodies(world),
            is_bent: forces.is_bent,
            known_speed: if number == 0 { driven.max(design.first_speed()) } else { driven },
            likely_speed: SPLASH * (fall + driven.max(design.first_speed()).powi(2)).sqrt(),
            acceleration: design.gravity().length().max(forces.pull),
        };
        solver.step(graph, number, &surroundings);
        self.lake.iter().for_each(|lake| lake.receive(graph, world, self.model(), time + STEP));
        Ok(())
    }

    fn interact(&mut self, user: &mut dyn Interface) {
        self.bending.interact(user);
    }

    fn is_steered(&self) -> bool {
        self.bending.is_steered()
    }
}

impl State for LiquidState {
    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        self.model.get().map(|model| model.solver.lasting()).unwrap_or_default()
    }

    fn save(&self) -> Option<Vec<u8>> {
        encode(&(&self.placements, &self.detours))
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        decode(saved).map(|saved| (self.placements, self.detours) = saved)
    }
}
