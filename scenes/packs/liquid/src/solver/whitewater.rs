//! Spray, foam and bubbles.

use glam::DVec3;
use meniscus_gpu::{Shader, Shape};
use meniscus_graph::{Bindings, Buffer, Graph, Persistent};

use super::substep::Substep;

pub struct Whitewater {
    /// A place for each particle of the pool, and how much is left there.
    pub specks: Persistent<u64>,
    /// Their velocities.
    pub drifts: Persistent<u64>,
    /// Those of `liquid/whitewater.comp` that never change.
    uniforms: Bindings,
}

impl Whitewater {
    /// For each particle.
    pub const BYTES: u64 = 32;

    /// In lifetimes.
    pub const LONGEST_LIFE: f64 = 2.0;

    /// `gravity` is in cells. A new speck may take the place of one that has no more than `replaced` left.
    pub fn new(particles: u32, amount: f32, lifetime: f32, gravity: DVec3, replaced: f32) -> Self {
        let uniforms = Bindings::new().value("amount", amount).value("lifetime", lifetime);
        let uniforms = uniforms.value("gravity", gravity).value("replaced", replaced);
        let [specks, drifts] = ["liquid.specks", "liquid.drifts"]
            .map(|name| Persistent::new(name, Self::BYTES / 2 * u64::from(particles)));
        Self { specks, drifts, uniforms }
    }

    pub fn lasting(&self) -> [Persistent<Shape>; 2] {
        [self.specks.erased(), self.drifts.erased()]
    }

    pub fn writing(&self, graph: &mut Graph) -> Bindings {
        let [mut specks, mut drifts] = [&self.specks, &self.drifts].map(|buffer| graph.persistent(buffer));
        self.uniforms.clone().write("specks", &mut specks).write("drifts", &mut drifts)
    }

    pub fn reset(&self, graph: &mut Graph) {
        let mut buffers = self.lasting().map(|buffer| graph.persistent(&buffer));
        graph.zero("liquid.seed", &mut buffers.each_mut());
    }
}

impl Substep<'_> {
    /// `lot` differs for each substep. It gives the births of `bearing` substeps.
    pub fn whiten(
        &mut self,
        whitewater: &Whitewater,
        homes: Buffer,
        [flow, shifts]: [Buffer; 2],
        (lot, bearing): (u32, f64),
    ) {
        let own = whitewater.writing(self.graph).value("lot", lot);
        let own = own.value("bearing", bearing).read("homes", homes).read("projected", flow).read("shifts", shifts);
        self.run("whitewater", Shader::new("liquid/whitewater.comp"), own, self.sizes.particles);
    }
}
