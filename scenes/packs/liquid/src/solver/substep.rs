//! A substep that is being declared, and the passes between its particles and its grid.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Graph, Threads};

use super::grid::Roll;
use super::{Bodies, Solver};

/// In a brick.
pub const CELLS: u64 = 64;

/// How many workgroups each kind of pass needs. The GPU decides, and makes them all 0 if the step is done.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub particles: Threads,
    pub bricks: Threads,
    pub coarse_bricks: Threads,
}

pub struct Substep<'a> {
    pub graph: &'a mut Graph,
    pub solver: &'a Solver,
    pub sizes: Sizes,
    /// Set 0, with all that has been made so far.
    set: Bindings,
    is_bent: bool,
}

/// The faces' velocities with no divergence, and the shifts that even out the particles.
#[derive(Clone, Copy)]
pub struct Projection {
    pub flow: Buffer,
    pub shifts: Buffer,
    pub pressures: Buffer,
}

impl<'a> Substep<'a> {
    /// Plans its length.
    pub fn begin(
        graph: &'a mut Graph,
        solver: &'a Solver,
        set: Bindings,
        plan: Bindings,
        course_bytes: u64,
        is_bent: bool,
    ) -> Self {
        let (set, one) = (set.and(&solver.pool.reading(graph)), Threads::Items(1));
        let sizes = Sizes { particles: one, bricks: one, coarse_bricks: one };
        let mut substep = Self { graph, solver, sizes, set, is_bent };
        let mut tempo = substep.graph.persistent(&solver.pool.tempo);
        let mut courses = substep.graph.buffer("liquid.courses", course_bytes);
        let mut over_particles = substep.arguments();
        let own = plan.write("tempo", &mut tempo).write("courses", &mut courses);
        substep.rewrite("plan", Shader::new("liquid/plan.comp"), own.write("over_particles", &mut over_particles), one);
        substep.keep(Bindings::new().read("tempo", tempo).read("courses", courses));
        substep.sizes.particles = Threads::Indirect(over_particles);
        substep
    }

    /// Returns the walls, the particles' roll, and the flow after the forces.
    pub fn gather_on_grid(&mut self) -> (Buffer, Roll, Buffer) {
        let Roll { spans, roll, mut homes } = self.build_grid();
        let [mut gates, mut walls, mut sums, mut flow] =
            [("gates", 4), ("walls", 16), ("sums", 32), ("flow", 16)].map(|(name, bytes)| self.cells(name, bytes));
        let own = Bindings::new().write("gates", &mut gates).write("walls", &mut walls).write("sums", &mut sums);
        self.run("walls", Shader::new("liquid/walls.comp"), own, self.sizes.bricks);
        self.keep(Bindings::new().read("gates", gates));

        let own = Bindings::new().write("sums", &mut sums).write("homes", &mut homes);
        self.run(
            "splat",
            Shader::new("liquid/splat.comp"),
            own.read("spans", spans).read("roll", roll),
            self.sizes.bricks,
        );
        self.keep(Bindings::new().read("sums", sums));

        let own = Bindings::new().read("sums", sums).read("walls", walls).write("flow", &mut flow);
        let shader = Shader::new("liquid/faces.comp").flag("BENDING", self.is_bent).flag("ADOPTED", self.solver.adopts);
        self.run("faces", shader, own, self.sizes.bricks);
        (walls, Roll { spans, roll, homes }, flow)
    }

    pub fn press(&mut self, bodies: &Bodies, Projection { flow, pressures, .. }: Projection) {
        let own = bodies.bindings.clone().read("flow", flow).read("pressures", pressures);
        let own = own.write("pushes", &mut self.graph.persistent(&bodies.pushes));
        self.rewrite("press", Shader::new("liquid/press.comp"), own, Threads::Items(64 * bodies.count));
    }

    /// Ends the substep, and returns its set 0.
    pub fn move_particles(mut self, roll: Roll, Projection { flow, shifts, .. }: Projection) -> Bindings {
        let pool = &self.solver.pool;
        let own = pool.writing(self.graph).write("tempo", &mut self.graph.persistent(&pool.tempo));
        let own = own.value("friction", self.solver.matter.friction).value("calming", self.solver.matter.calming);
        let own = own.read("homes", roll.homes).read("roll", roll.roll).read("projected", flow).read("shifts", shifts);
        self.rewrite("move", Shader::new("liquid/move.comp").flag("BENDING", self.is_bent), own, self.sizes.particles);
        self.set
    }

    /// A buffer with so many bytes for each fine cell.
    pub fn cells(&mut self, name: &str, bytes: u64) -> Buffer {
        self.graph.buffer(&format!("liquid.{name}"), bytes * CELLS * u64::from(self.solver.room.levels[0].bricks))
    }

    /// A buffer for the size of an indirect dispatch.
    pub fn arguments(&mut self) -> Buffer {
        self.graph.buffer("liquid.workgroups", 16)
    }

    pub fn keep(&mut self, made: Bindings) {
        self.set = std::mem::take(&mut self.set).and(&made);
    }

    /// `own` fills set 1.
    pub fn run(&mut self, step: &str, shader: Shader, own: Bindings, threads: Threads) {
        self.graph.compute(&format!("liquid.{step}"), &shader, &[&self.set, &own], threads);
    }

    /// Like [`Self::run`], where `own` also takes the place of what the pass writes in set 0.
    pub fn rewrite(&mut self, step: &str, shader: Shader, own: Bindings, threads: Threads) {
        self.graph.compute(&format!("liquid.{step}"), &shader, &[&self.set.clone().and(&own), &own], threads);
    }
}
