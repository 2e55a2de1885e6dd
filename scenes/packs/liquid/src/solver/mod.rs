//! The solver's passes: APIC on a sparse staggered grid. It knows nothing of scenes.

mod aeration;
mod grid;
mod pool;
mod pressure;
mod room;
mod substep;
mod viscosity;
mod whitewater;

use std::f64::consts::TAU;

use meniscus_frame::noise::hash;
use meniscus_gpu::Shape;
use meniscus_graph::{Bindings, Graph, Persistent};

pub use self::aeration::{Aeration, Glimpse};
pub use self::pool::{Births, Pool, run};
pub use self::room::Room;
use self::substep::Substep;
pub use self::whitewater::Whitewater;
use crate::fill::Seeds;
use crate::solids::Course;
use crate::space::STEP;
use crate::table::uploaded;

/// The cells that the liquid's fastest particle may cross in a substep.
const COURANT: f64 = 2.5;
/// What a substep takes, as a workload counts it.
const OPERATIONS_PER_PARTICLE: f64 = 1500.0;
/// Below this spread, in cells squared a substep, the transfers smooth more than viscosity would.
const LEAST_SPREAD: f64 = 0.01;

/// What a liquid is made of, in cells and seconds.
#[derive(Clone, Copy, Default)]
pub struct Matter {
    /// Kinematic.
    pub viscosity: f64,
    /// Over the density.
    pub tension: f64,
    pub friction: f32,
    pub calming: f64,
}

pub struct Solver {
    pub pool: Pool,
    pub whitewater: Option<Whitewater>,
    pub room: Room,
    pub matter: Matter,
    /// A cell's width in metres.
    pub cell: f64,
    pub most_substeps: u32,
    /// Whether its particles are another solver's.
    pub adopts: bool,
}

/// What the scene does to the liquid in one step.
pub struct Surroundings {
    /// The solids, the forces and the taps.
    pub bindings: Bindings,
    pub courses: Vec<Course>,
    pub births: Vec<Births>,
    pub bodies: Option<Bodies>,
    pub is_bent: bool,
    /// Of solids, emitters and attractors, in metres a second.
    pub known_speed: f64,
    /// More than the liquid is likely to reach.
    pub likely_speed: f64,
    /// The most that forces give, in metres a second squared.
    pub acceleration: f64,
}

/// The bodies that the liquid pushes.
pub struct Bodies {
    pub count: u32,
    /// Most of those of `liquid/press.comp`.
    pub bindings: Bindings,
    pub pushes: Persistent<u64>,
}

impl Matter {
    /// The longest substep that the shortest ripples allow (Brackbill et al. 1992).
    pub fn longest_substep(&self) -> f64 {
        (TAU * self.tension).sqrt().recip().min(STEP)
    }

    /// The tension that substeps of this length allow.
    pub fn stable_tension(substep: f64) -> f64 {
        (TAU * substep * substep).recip()
    }
}

impl Solver {
    /// How many substeps to declare. The GPU skips those that it does not need.
    pub fn substeps(&self, speed: f64) -> u32 {
        let wanted = STEP * (speed / (COURANT * self.cell)).max(self.matter.longest_substep().recip());
        ((wanted - 1e-3).ceil() as u32).clamp(1, self.most_substeps)
    }

    /// Adds the passes of the step with this number.
    pub fn step(&self, graph: &mut Graph, step: u32, surroundings: &Surroundings) {
        let set = self.bindings().and(&surroundings.bindings);
        self.pool.remember(graph);
        if let Some(mut pushes) = surroundings.bodies.as_ref().map(|bodies| graph.persistent(&bodies.pushes)) {
            graph.zero("liquid.press", &mut [&mut pushes]);
        }

        let count = self.substeps(surroundings.likely_speed);
        let plan = self.plan(graph, STEP, count, &surroundings.courses);
        let plan = plan.value("known_speed", surroundings.known_speed).value("acceleration", surroundings.acceleration);
        let course_bytes = size_of_val(&surroundings.courses[..]) as u64;
        let spread = self.matter.viscosity * self.matter.longest_substep();
        let mut last = set.clone();
        for number in 0..count {
            let plan = plan.clone().value("substep", number);
            let mut substep = Substep::begin(graph, self, set.clone(), plan, course_bytes, surroundings.is_bent);
            let (walls, roll, flow) = substep.gather_on_grid();
            let mut projection = substep.project(flow);
            if let Some(bodies) = &surroundings.bodies {
                substep.press(bodies, projection);
            }
            if spread > LEAST_SPREAD {
                // Viscosity must see the flow that the pressure leaves, or liquid at rest would rub on its vessel.
                let slowed = substep.slow(projection.flow, walls, spread);
                projection = substep.project(slowed);
            }
            if let Some(whitewater) = &self.whitewater {
                substep.whiten(
                    whitewater,
                    roll.homes,
                    [projection.flow, projection.shifts],
                    (hash(hash(step) ^ number), 1.0),
                );
            }
            last = substep.move_particles(roll, projection);
            graph.may_pause(OPERATIONS_PER_PARTICLE * f64::from(self.pool.size));
        }
        self.pool.bear(graph, &last, &surroundings.births);
    }

    /// Most of the uniforms of `liquid/plan.comp`.
    fn plan(&self, graph: &mut Graph, seconds: f64, most_substeps: u32, courses: &[Course]) -> Bindings {
        Bindings::new()
            .value("most_substeps", most_substeps)
            .value("step_length", seconds)
            .value("longest", self.matter.longest_substep())
            .value("courant", COURANT)
            .read("whole_courses", uploaded(graph, "liquid.whole_courses", courses.iter().copied()))
    }

    /// Adds the passes that make time zero.
    pub fn reset(&self, graph: &mut Graph, seeds: &Seeds) {
        self.pool.reset(graph, &self.bindings(), seeds);
        self.whitewater.iter().for_each(|whitewater| whitewater.reset(graph));
    }

    /// All that one step leaves to the next.
    pub fn lasting(&self) -> Vec<Persistent<Shape>> {
        self.pool.lasting().into_iter().chain(self.whitewater.iter().flat_map(Whitewater::lasting)).collect()
    }

    /// The uniforms that never change.
    pub fn bindings(&self) -> Bindings {
        self.room
            .bindings()
            .value("pool", self.pool.size)
            .value("cell_size", self.cell)
            .value("viscosity", self.matter.viscosity)
            .value("tension", self.matter.tension)
    }
}
