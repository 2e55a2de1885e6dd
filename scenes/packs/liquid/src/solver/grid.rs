//! The passes that put bricks where the particles are. Nothing of a grid outlasts its substep.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Threads};

use super::substep::Substep;

/// `LINKS` in `liquid/cells.glsl`.
const LINKS: u64 = 36;
/// The size of `Census` in `liquid/table.glsl`.
const CENSUS_BYTES: u64 = 4 * (8 + 32);

impl Substep<'_> {
    pub fn build_grid(&mut self) {
        let room = &self.solver.room;
        let mut table = self.graph.buffer("liquid.table", 8 * room.slots());
        let mut census = self.graph.buffer("liquid.census", CENSUS_BYTES);
        self.graph.zero("liquid.grid", &mut [&mut table, &mut census]);

        // A curvature is measured over the air next to the surface too.
        let own = Bindings::new().value("reach", if self.solver.matter.tension > 0.0 { 2 } else { 1 });
        self.rewrite("grid", Shader::new("liquid/want.comp"), own.write("table", &mut table), self.sizes.particles);

        let slots = Threads::Items(room.fine_slots());
        let own = Bindings::new().read("table", table).write("census", &mut census);
        self.rewrite("grid", Shader::new("liquid/tally.comp"), own, slots);

        let mut keys = self.graph.buffer("liquid.keys", 4 * room.bricks());
        let own = Bindings::new().write("table", &mut table).write("census", &mut census).write("keys", &mut keys);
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
    }
}
