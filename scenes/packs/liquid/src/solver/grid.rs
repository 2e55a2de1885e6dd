//! The passes that put bricks where the particles are. Nothing of a grid outlasts its substep.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Threads};

use super::substep::Substep;

/// `LINKS` in `liquid/cells.glsl`.
const LINKS: u64 = 36;
/// The size of `Census` in `liquid/table.glsl`.
const CENSUS_BYTES: u64 = 4 * (8 + 32 + 1);

/// The particles, brick by brick.
#[derive(Clone, Copy)]
pub struct Roll {
    pub spans: Buffer,
    pub roll: Buffer,
    /// The splat writes those of the particles that have a brick.
    pub homes: Buffer,
}

impl Substep<'_> {
    pub fn build_grid(&mut self) -> Roll {
        let (room, particles) = (&self.solver.room, u64::from(self.solver.pool.size));
        let mut table = self.graph.buffer("liquid.table", 8 * room.slots());
        let mut census = self.graph.buffer("liquid.census", CENSUS_BYTES);
        let mut lodgers = self.graph.buffer("liquid.lodgers", 8 * u64::from(room.fine_slots()));
        self.graph.zero("liquid.grid", &mut [&mut table, &mut census, &mut lodgers]);

        // A curvature is measured over the air next to the surface too.
        let own = Bindings::new().value("reach", if self.solver.matter.tension > 0.0 { 2 } else { 1 });
        let mut tickets = self.graph.buffer("liquid.tickets", 8 * particles);
        let own = own.write("table", &mut table).write("lodgers", &mut lodgers).write("tickets", &mut tickets);
        self.rewrite("grid", Shader::new("liquid/lodge.comp"), own, self.sizes.particles);

        let slots = Threads::Items(room.fine_slots());
        let own = Bindings::new().read("lodgers", lodgers).write("table", &mut table);
        self.rewrite("grid", Shader::new("liquid/want.comp"), own, slots);

        let own = Bindings::new().read("table", table).write("census", &mut census);
        self.rewrite("grid", Shader::new("liquid/tally.comp"), own, slots);

        let mut keys = self.graph.buffer("liquid.keys", 4 * room.bricks());
        let own = Bindings::new().write("table", &mut table).write("census", &mut census).write("keys", &mut keys);
        let mut spans = self.graph.buffer("liquid.spans", 8 * u64::from(room.levels[0].bricks));
        let own = own.read("lodgers", lodgers).write("spans", &mut spans);
        self.rewrite("grid", Shader::new("liquid/grant.comp"), own, slots);
        self.keep(Bindings::new().read("table", table).read("keys", keys));

        let (mut over_bricks, mut over_coarse) = (self.arguments(), self.arguments());
        let own = Bindings::new().write("over_bricks", &mut over_bricks).write("over_coarse", &mut over_coarse);
        self.rewrite("grid", Shader::new("liquid/size.comp"), own.write("census", &mut census), Threads::Items(1));
        self.keep(Bindings::new().read("census", census));
        (self.sizes.bricks, self.sizes.coarse_bricks) =
            (Threads::Indirect(over_bricks), Threads::Indirect(over_coarse));

        let mut links = self.graph.buffer("liquid.links", 4 * LINKS * room.bricks());
        let own = Bindings::new().write("found", &mut links);
        self.run("grid", Shader::new("liquid/link.comp"), own, self.sizes.bricks);
        self.keep(Bindings::new().read("links", links));

        let [mut roll, mut homes] = ["liquid.roll", "liquid.homes"].map(|name| self.graph.buffer(name, 4 * particles));
        let own = Bindings::new().read("tickets", tickets).read("spans", spans);
        let own = own.write("roll", &mut roll).write("homes", &mut homes);
        self.rewrite("grid", Shader::new("liquid/enrol.comp"), own.write("census", &mut census), self.sizes.particles);
        self.keep(Bindings::new().read("census", census));
        Roll { spans, roll, homes }
    }
}
