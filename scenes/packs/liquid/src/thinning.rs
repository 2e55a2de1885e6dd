//! Hides the loneliest drops, when spray is too wide for the skin's room.

use glam::DVec4;
use meniscus_graph::{Bindings, Buffer, Graph};

use crate::solver::{Room, run};

/// `GRADES` in `liquid/crowding.glsl`.
const GRADES: u64 = 145;
/// A few particles may each have eight bricks to themselves.
const SPARE_SLOTS: u32 = 1 << 16;

pub struct Thinning {
    pub particles: u32,
    pub spacing: f32,
    /// That the skin has room for.
    pub bricks: u32,
}

impl Thinning {
    /// For each particle, at the most.
    pub const BYTES: u64 = 32;

    /// Returns the spheres that are left.
    pub fn thin(&self, graph: &mut Graph, set: &Bindings, spheres: Buffer) -> Buffer {
        let slots = (self.particles + SPARE_SLOTS).next_power_of_two();
        let set = set
            .clone()
            .array("levels", [DVec4::Y * f64::from(slots.ilog2()); Room::MAX_LEVELS])
            .read("spheres", spheres);
        let sizes = [
            ("table", 8 * u64::from(slots)),
            ("grades", 4 * GRADES),
            ("cutoff", 4),
            ("kept", 16 * u64::from(self.particles)),
        ];
        let [mut table, mut grades, mut cutoff, mut kept] =
            sizes.map(|(name, bytes)| graph.buffer(&format!("liquid.thin.{name}"), bytes));
        graph.zero("liquid.thin", &mut [&mut table, &mut grades]);

        let own = || Bindings::new().value("inverse_voxel", self.spacing.recip()).value("brick_room", self.bricks);
        run(graph, "thin", "liquid/crowd.comp", &set, own().write("table", &mut table), self.particles);
        let set = set.read("table", table);
        run(graph, "thin", "liquid/grade.comp", &set, own().write("grades", &mut grades), slots);
        run(graph, "thin", "liquid/cutoff.comp", &set, own().read("grades", grades).write("cutoff", &mut cutoff), 1);
        run(
            graph,
            "thin",
            "liquid/thin.comp",
            &set,
            own().read("cutoff", cutoff).write("kept", &mut kept),
            self.particles,
        );
        kept
    }
}
