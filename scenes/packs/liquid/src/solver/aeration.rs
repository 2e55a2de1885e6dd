//! Whitewater for another solver's particles. They are gathered on the grid, and nothing is solved.

use glam::DVec3;
use meniscus_frame::Bounds;
use meniscus_frame::noise::hash;
use meniscus_gpu::Shape;
use meniscus_graph::{Graph, Input, Persistent};
use meniscus_pack::Result;

use super::substep::Substep;
use super::{Matter, Pool, Room, Solver, Whitewater, run};
use crate::solids::Solids;
use crate::space::Space;

const GRAVITY: DVec3 = DVec3::new(0.0, -9.81, 0.0);
/// Specks are carried this many seconds at a time, unless that would take more than so many passes.
const SUBSTEP: f64 = 1.0 / 120.0;
const MOST_SUBSTEPS: f64 = 12.0;
/// Particles with no past give the specks of this many seconds at once.
const HEAD_START: f64 = 1.0;

/// The whitewater of particles that come from elsewhere. It depends on nothing older than [`Self::memory`].
pub struct Aeration {
    solver: Solver,
    whitewater: Whitewater,
    spacing: f64,
    lifetime: f32,
}

/// The particles at one moment.
pub struct Glimpse {
    /// A `vec4` for each: its centre and its radius.
    pub spheres: Input,
    /// Three floats for each, in metres a second.
    pub velocities: Input,
    /// How many there are.
    pub count: u32,
    /// Round their centres. Its floor and sides count as walls, where no air is trapped.
    pub bounds: Bounds,
}

impl Aeration {
    /// About how much memory it takes for each particle, and how much its largest buffer does.
    pub const BYTES: [u64; 2] = [300, Pool::MOTION_BYTES];

    /// `amount` multiplies how much is born, and foam lasts about `lifetime` seconds.
    pub fn new(particles: u32, spacing: f64, amount: f32, lifetime: f32) -> Self {
        let cell = 2.0 * spacing;
        let solver = Solver {
            pool: Pool::new(particles, 0.0),
            whitewater: None,
            room: Room::new(particles, DVec3::INFINITY),
            matter: Matter::default(),
            cell,
            most_substeps: 1,
            adopts: true,
        };
        // If a birth waited for an earlier speck to fade, it would depend on all the past.
        let whitewater = Whitewater::new(particles, amount, lifetime, GRAVITY / cell, 1.0);
        Self { solver, whitewater, spacing, lifetime }
    }

    /// In seconds.
    pub fn memory(&self) -> f64 {
        Whitewater::LONGEST_LIFE * f64::from(self.lifetime) + SUBSTEP
    }

    /// All that one step leaves to the next.
    pub fn lasting(&self) -> [Persistent<Shape>; 2] {
        self.whitewater.lasting()
    }

    /// The specks and their count, as a skin's foam.
    pub fn specks(&self, graph: &mut Graph) -> (Input, u32) {
        (graph.persistent(&self.whitewater.specks).into(), self.solver.pool.size)
    }

    /// Adds the passes that forget all specks, and give new ones to particles that have no past.
    pub fn start(&self, graph: &mut Graph, glimpse: Option<&Glimpse>) -> Result<()> {
        self.whitewater.reset(graph);
        self.stir(graph, glimpse, 0, SUBSTEP, HEAD_START)
    }

    /// Adds the passes that carry the specks for the `seconds` up to a glimpse, and give birth to more. `number` differs
    /// for each step.
    pub fn step(&self, graph: &mut Graph, glimpse: Option<&Glimpse>, number: u32, seconds: f64) -> Result<()> {
        self.stir(graph, glimpse, number, seconds, seconds.min(HEAD_START))
    }

    fn stir(
        &self,
        graph: &mut Graph,
        glimpse: Option<&Glimpse>,
        number: u32,
        seconds: f64,
        bearing: f64,
    ) -> Result<()> {
        let (solver, count) = (&self.solver, (seconds / SUBSTEP - 1e-3).ceil().clamp(1.0, MOST_SUBSTEPS));
        let Some(Glimpse { spheres, velocities, count: given, bounds }) = glimpse else {
            self.whitewater.reset(graph);
            return Ok(());
        };
        let mut walls = bounds.grown(self.spacing / 2.0);
        walls.max.y = f64::INFINITY;
        let solids = Solids::new(&[], &[], Space { origin: DVec3::ZERO, spacing: self.spacing, walls })?;
        let set = solver.bindings().and(&solids.bindings()).value("gravity", DVec3::ZERO).value("attractor_count", 0);

        let mut tempo = graph.persistent(&solver.pool.tempo);
        graph.zero("liquid.adopt", &mut [&mut tempo]);
        let own = solver.pool.writing(graph).value("given_count", *given);
        let own = own.read("given", spheres.clone()).read("velocities", velocities.clone());
        run(graph, "adopt", "liquid/adopt.comp", &set, own, solver.pool.size);

        let (courses, _) = solids.courses(&[], &[]);
        let plan = solver.plan(graph, seconds / count, 1, &courses).value("substep", 0);
        let plan = plan.value("known_speed", 0.0).value("acceleration", 0.0);
        let mut substep = Substep::begin(graph, solver, set, plan, size_of_val(&courses[..]) as u64, false);
        let (_, roll, flow) = substep.gather_on_grid();
        let mut shifts = substep.cells("shifts", 16);
        substep.graph.zero("liquid.whitewater", &mut [&mut shifts]);
        for left in (0..count as u32).rev() {
            // A speck that was born earlier would be carried on past its particle.
            let births = (hash(number), if left == 0 { bearing * count / seconds } else { 0.0 });
            substep.whiten(&self.whitewater, roll.homes, [flow, shifts], births);
        }
        Ok(())
    }
}
