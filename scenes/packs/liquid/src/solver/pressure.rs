//! The pressure, by conjugate gradients with a multigrid V-cycle as their preconditioner.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Threads};

use super::substep::{CELLS, Projection, Sizes, Substep};

/// Rounds are declared for each level, and this many more. The GPU skips those that it does not need.
const SPARE_ROUNDS: u32 = 4;

/// The buffers of a solve. The first three span all levels.
struct System {
    rows: Buffer,
    residuals: Buffer,
    corrections: Buffer,
}

impl Substep<'_> {
    pub fn project(&mut self, flow: Buffer) -> Projection {
        self.keep(Bindings::new().read("flow", flow));
        let has_tension = self.solver.matter.tension > 0.0;
        if has_tension {
            self.measure_curvature();
        }
        let system = self.write_equations(has_tension);
        let pressures = self.solve(system);

        let (mut flow, mut shifts) = (self.cells("projected", 16), self.cells("shifts", 16));
        let own =
            Bindings::new().read("pressures", pressures).write("projected", &mut flow).write("shifts", &mut shifts);
        self.run("project", Shader::new("liquid/project.comp").flag("TENSION", has_tension), own, self.sizes.bricks);
        let own = Bindings::new().write("projected", &mut flow).write("shifts", &mut shifts);
        self.run("project", Shader::new("liquid/extend.comp"), own, self.sizes.bricks);
        Projection { flow, shifts, pressures }
    }

    fn measure_curvature(&mut self) {
        let (mut softened, mut curvatures) = (self.cells("softened", 4), self.cells("curvatures", 4));
        let own = Bindings::new().write("softened", &mut softened);
        self.run("tension", Shader::new("liquid/soften.comp"), own, self.sizes.bricks);
        let own = Bindings::new().read("softened", softened).write("curvatures", &mut curvatures);
        self.run("tension", Shader::new("liquid/curve.comp"), own, self.sizes.bricks);
        self.keep(Bindings::new().read("curvatures", curvatures));
    }

    fn levels(&self) -> u32 {
        self.solver.room.levels.len() as u32
    }

    fn write_equations(&mut self, has_tension: bool) -> System {
        let cells = CELLS * self.solver.room.bricks();
        let [mut rows, mut residuals, mut corrections] =
            [("liquid.rows", 16), ("liquid.residuals", 8), ("liquid.corrections", 8)]
                .map(|(name, bytes)| self.graph.buffer(name, bytes * cells));
        let own = Bindings::new().write("rows", &mut rows).write("residuals", &mut residuals);
        let own = own.write("corrections", &mut corrections);
        let shader = Shader::new("liquid/equations.comp").flag("TENSION", has_tension);
        self.run("equations", shader, own, self.sizes.bricks);
        for level in 1..self.levels() {
            let own = Bindings::new().value("level", level).write("rows", &mut rows);
            let own = own.write("corrections", &mut corrections);
            self.run("equations", Shader::new("liquid/coarsen.comp"), own, self.sizes.coarse_bricks);
        }
        System { rows, residuals, corrections }
    }

    fn solve(&mut self, mut system: System) -> Buffer {
        let [mut products, mut directions, mut pressures] =
            [("products", 8), ("directions", 16), ("pressures", 8)].map(|(name, bytes)| self.cells(name, bytes));
        let mut parts = self.graph.buffer("liquid.parts", 16 * u64::from(self.solver.room.levels[0].bricks));
        let mut progress = self.graph.buffer("liquid.progress", 48);
        let (mut solving, mut solving_coarse, mut sizes) = (self.arguments(), self.arguments(), self.sizes);
        for round in 0..self.levels() + SPARE_ROUNDS {
            self.cycle(&mut system, sizes);
            let read = Bindings::new().value("round_number", round).read("corrections", system.corrections);
            let own = read.clone().read("rows", system.rows).read("residuals", system.residuals);
            let own = own.write("products", &mut products).write("parts", &mut parts);
            self.run("solve", Shader::new("liquid/apply.comp"), own, sizes.bricks);

            let own = read.clone().read("parts", parts).write("progress", &mut progress);
            let own = own.write("solving", &mut solving).write("solving_coarse", &mut solving_coarse);
            self.run("solve", Shader::new("liquid/judge.comp").flag("FIRST", round == 0), own, Threads::Items(1));
            (sizes.bricks, sizes.coarse_bricks) = (Threads::Indirect(solving), Threads::Indirect(solving_coarse));

            let own =
                read.read("progress", progress).read("products", products).write("residuals", &mut system.residuals);
            let own = own.write("directions", &mut directions).write("pressures", &mut pressures);
            self.run("solve", Shader::new("liquid/advance.comp").flag("FIRST", round == 0), own, self.sizes.bricks);
        }
        pressures
    }

    /// One V-cycle, from the residuals to their corrections.
    fn cycle(&mut self, System { rows, residuals, corrections }: &mut System, sizes: Sizes) {
        let mut at =
            |level: u32| Bindings::new().value("level", level).read("rows", *rows).write("corrections", corrections);
        let threads = |level| if level == 0 { sizes.bricks } else { sizes.coarse_bricks };
        for level in 0..self.levels() - 1 {
            let own = at(level).write("residuals", residuals);
            self.run("solve", Shader::new("liquid/descend.comp"), own, threads(level));
        }
        for level in (0..self.levels() - 1).rev() {
            let own = at(level).read("residuals", *residuals);
            self.run("solve", Shader::new("liquid/ascend.comp"), own, threads(level));
        }
    }
}
